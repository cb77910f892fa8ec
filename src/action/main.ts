// The GitHub Action's one step: it holds a review, and hands the result to the runner.
import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { exitStatus } from "../cli/exit-status.ts";
import { statusOf } from "../cli/output.ts";
import { placeOf } from "../hearing/store.ts";
import type { Reviewed } from "../post/match.ts";
import { readReviewed } from "../post/reviewed.ts";
import type { Verdict } from "../protocols/catalog.ts";
import { text } from "../report/blocks.ts";
import { renderMarkdown, renderMarkdownPage } from "../report/markdown.ts";
import { render } from "../runs/render.ts";
import { unfinishedView } from "../runs/unfinished-view.ts";
import { TribunalError } from "../system/error.ts";
import { pullOf } from "./event.ts";
import { type Inputs, readInputs } from "./inputs.ts";
import { reviewPush } from "./review.ts";
import { addToSummary, annotate, runnerPath, setOutputs, withoutCommands } from "./runner.ts";

const REMEDIES: Partial<Record<NonNullable<TribunalError["remedy"]>, string>> = {
  "fetch-history": "Give actions/checkout `fetch-depth: 0`.",
  "review-head":
    "Give actions/checkout `ref: github.event.pull_request.head.sha`, as an expression. " +
    "If there was a push since, its own job reviews it.",
};

const store = mkdtempSync(join(runnerPath("RUNNER_TEMP"), "tribunal-"));
const { TRIBUNAL_WORKFLOW_TOKEN: ownToken, ...inherited } = process.env;
const env: NodeJS.ProcessEnv = {
  ...inherited,
  GITHUB_TOKEN: inherited.GITHUB_TOKEN || inherited.GH_TOKEN || ownToken,
  TRIBUNAL_HOME: store,
};

try {
  process.exitCode = await step(JSON.parse(env.TRIBUNAL_INPUTS ?? "{}"));
} catch (error) {
  if (!(error instanceof TribunalError)) throw error;
  setOutputs({ state: "error" });
  reportError("Tribunal could not review", error);
  process.exitCode = exitStatus.usage;
}

async function step(texts: Record<string, string>): Promise<number> {
  const inputs = readInputs(texts);
  const { result, waived } = await reviewPush(inputs, env);
  if (result.state === "planned") throw new Error("The Action has no dry run.");
  const status = statusOf(result, inputs);

  setOutputs({ state: result.state, record: placeOf(store, result.run).folder });
  if (result.state === "finished") {
    await reportVerdict(result, status);
    const posted = inputs.comment ? await comment(result, inputs, waived) : exitStatus.done;
    return status || posted;
  }

  const isExcused = status === exitStatus.paused && inputs.failOnPause === false;
  const causes = result.failures.map(({ seat, kind }) => (seat ? `${seat} (${kind})` : kind));
  addToSummary(renderMarkdown(unfinishedView(result)));
  annotate(
    isExcused ? "warning" : "error",
    "Tribunal has no verdict",
    `The review was ${result.state}: ${causes.join(", ") || "stopped"}. This says nothing about the change.`,
  );
  return isExcused ? exitStatus.done : status;
}

async function reportVerdict(verdict: Verdict, status: number): Promise<void> {
  const sarifFile = join(store, "tribunal.sarif");
  writeFileSync(sarifFile, await render(verdict, "sarif"));
  setOutputs({ outcome: verdict.outcome, "sarif-file": sarifFile });
  addToSummary(await render(verdict, "markdown"));
  await withoutCommands(async () => process.stdout.write(await render(verdict, "terminal")));
  if (status === exitStatus.gate) {
    const message = `The outcome is ${verdict.outcome}, which fail-on names. See the job summary.`;
    annotate("error", "Tribunal's gate failed", message);
  }
}

/** Posts the verdict, and gives the status that this alone would end the step with. */
async function comment(verdict: Verdict, inputs: Inputs, waived: Reviewed["waived"]) {
  const { run, outcome, record } = verdict;
  const pr = pullOf(env)?.number ?? 0;
  try {
    const { publish } = await import("../post/publish.ts");
    const reviewed = { ...(await readReviewed(run, env, pr)), waived };
    const { plan } = await publish(reviewed, { project: record.project, pr, env }, false);
    if (outcome !== "ship" || plan.unanswered.length === 0) return exitStatus.done;

    // A lost record must not clear a finding that nobody has fixed.
    setOutputs({ outcome: "human-call" });
    const status = statusOf({ ...verdict, outcome: "human-call" }, inputs);
    annotate(
      status ? "error" : "warning",
      "Tribunal's earlier findings still stand",
      `${plan.unanswered.join(" ")}: not found again, though the code is unchanged. ` +
        "Fix each, or reply /tribunal dismiss REASON.",
    );
    return status;
  } catch (error) {
    if (!(error instanceof TribunalError)) throw error;
    const isOvertaken = error.remedy === "review-head";
    if (isOvertaken) annotate("notice", "Tribunal posted nothing", error.message);
    else reportError("Tribunal could not post", error);
    return isOvertaken ? exitStatus.done : exitStatus.usage;
  }
}

function reportError(title: string, { message, next, remedy }: TribunalError): void {
  const hint = (remedy && REMEDIES[remedy]) ?? next;
  addToSummary(renderMarkdownPage(title, [text(message), text(hint)]));
  annotate("error", title, `${message} ${hint}`);
}
