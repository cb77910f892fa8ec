// The GitHub Action's one step: it holds a review, and hands the result to the runner.
import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { exitStatus } from "../cli/exit-status.ts";
import { printBlocks, statusOf } from "../cli/output.ts";
import { startProgress } from "../cli/progress.ts";
import { untilInterrupted } from "../cli/watch-run.ts";
import { placeOf } from "../hearing/store.ts";
import type { Verdict } from "../protocols/catalog.ts";
import { text } from "../report/blocks.ts";
import { renderMarkdown, renderMarkdownPage } from "../report/markdown.ts";
import { convene } from "../runs/convene.ts";
import type { Notice } from "../runs/notice.ts";
import { render } from "../runs/render.ts";
import type { ConveneOptions } from "../runs/request.ts";
import { noticeBlocks, unfinishedView } from "../runs/unfinished-view.ts";
import { TribunalError } from "../system/error.ts";
import { readInputs } from "./inputs.ts";
import { addToSummary, annotate, runnerPath, setOutputs, withoutCommands } from "./runner.ts";

const store = mkdtempSync(join(runnerPath("RUNNER_TEMP"), "tribunal-"));

try {
  process.exitCode = await step(JSON.parse(process.env.TRIBUNAL_INPUTS ?? "{}"));
} catch (error) {
  if (!(error instanceof TribunalError)) throw error;
  reportError(error);
  process.exitCode = exitStatus.usage;
}

async function step(texts: Record<string, string>): Promise<number> {
  const { failOnPause, ...given } = readInputs(texts, process.env);
  const result = await withoutCommands(() => review(given));
  if (result.state === "planned") throw new Error("The Action has no dry run.");
  const status = statusOf(result, given);

  setOutputs({ state: result.state, record: placeOf(store, result.run).folder });
  if (result.state === "finished") {
    await reportVerdict(result, status);
    return status;
  }

  const isExcused = status === exitStatus.paused && failOnPause === false;
  const causes = result.failures.map(({ seat, kind }) => (seat ? `${seat} (${kind})` : kind));
  addToSummary(renderMarkdown(unfinishedView(result)));
  annotate(
    isExcused ? "warning" : "error",
    "Tribunal has no verdict",
    `The review was ${result.state}: ${causes.join(", ") || "stopped"}. This says nothing about the change.`,
  );
  return isExcused ? exitStatus.done : status;
}

/** All goes to stdout, with the marks around it, since a runner keeps no order between two streams. */
async function review(given: ConveneOptions) {
  const { show: onEvent, stop } = await startProgress(process.stdout);
  const env = { ...process.env, TRIBUNAL_HOME: store };
  const confirm = (notice: Notice) => {
    printBlocks(noticeBlocks(notice));
    return true;
  };
  return untilInterrupted((signal) =>
    convene("review", { ...given, env, signal, onEvent, confirm }),
  ).finally(stop);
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

function reportError({ message, next, remedy }: TribunalError): void {
  const hint = remedy === "fetch-history" ? "Give actions/checkout `fetch-depth: 0`." : next;
  setOutputs({ state: "error" });
  addToSummary(renderMarkdownPage("Tribunal could not review", [text(message), text(hint)]));
  annotate("error", "Tribunal could not review", `${message} ${hint}`);
}
