import type { Command } from "commander";
import { type Posting, post, postOptions } from "../../post/post.ts";
import { inert, withoutWorkflowCommands } from "../../report/inert.ts";
import { count, listOf } from "../../report/phrases.ts";
import { listRuns } from "../../runs/list.ts";
import { TribunalError } from "../../system/error.ts";
import { jsonFlag, withFlags } from "../flags.ts";
import { printJson } from "../output.ts";

export function define(command: Command): void {
  command
    .description(
      "Post a review on a GitHub pull request: a summary, and a comment on each finding's line. " +
        "Posting again adds only what is new, and marks what was fixed.",
    )
    .argument("[run]", "its id, or a start or end of it (this project's latest review)");

  withFlags(command, { ...postOptions, ...jsonFlag }, async (given, named?: string) => {
    const posting = await post(named ?? (await latestReview()), given);
    if (given.json) return printJson(posting);
    const parts = [...(given.dryRun ? draftOf(posting) : []), accountOf(posting)];
    process.stdout.write(withoutWorkflowCommands(inert(`${parts.join("\n\n")}\n`)));
  });
}

/** Never another project's, which would go to that project's pull request. */
async function latestReview(): Promise<string> {
  const latest = (await listRuns({ here: true })).find(({ protocol }) => protocol === "review");
  if (latest) return latest.run;
  const next = "Run `tribunal review --pr NUMBER` first, or name a run.";
  throw new TribunalError("store", "This project has no review yet.", next);
}

/** The Markdown as it would be sent, without its hidden markers. */
function draftOf({ summary, comments, updates }: Posting): string[] {
  const titled = (title: string, body: string) =>
    `── ${title}\n\n${body.replace(/^<!--.*-->\n\n/, "")}`;
  return [
    titled("Summary", summary),
    ...comments.map(({ path, start_line: start, line, side, body }) => {
      const lines = `${start ? `${start}-` : ""}${line}${side === "LEFT" ? " (removed)" : ""}`;
      return titled(`Comment on ${path}:${lines}`, body);
    }),
    ...updates.map(({ url, body }) => titled(`Edit of ${url}`, body)),
  ];
}

function accountOf({ state, pr, url, comments, updates, inSummary }: Posting): string {
  const parts = [
    `the summary${inSummary.length > 0 ? ` (with ${count(inSummary.length, "finding")})` : ""}`,
    comments.length > 0 ? count(comments.length, "new comment") : "no new comment",
    ...(updates.length > 0 ? [count(updates.length, "edit")] : []),
  ];
  return state === "posted"
    ? `Posted on #${pr}: ${listOf(parts)}.\n${url}`
    : `Nothing was posted. Without --dry-run, #${pr} gets ${listOf(parts)}.\n${url}`;
}
