// The GitHub Action's one step: it runs `tribunal review`, and hands the result to the runner.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { exitStatus } from "../dist/cli/exit-status.js";
import { placeOf } from "../dist/hearing/store.js";
import { renderMarkdown, renderMarkdownPage } from "../dist/report/markdown.js";
import { render } from "../dist/report/render.js";
import { unfinishedView } from "../dist/report/unfinished.js";
import { TribunalError } from "../dist/system/error.js";
import { isOn, reviewFlags } from "./flags.js";
import { addToSummary, annotate, setOutputs, withoutCommands } from "./runner.js";

const { env } = process;
const store = mkdtempSync(join(env.RUNNER_TEMP, "tribunal-"));

try {
  process.exitCode = await step(JSON.parse(env.TRIBUNAL_INPUTS));
} catch (error) {
  if (!(error instanceof TribunalError)) throw error;
  reportError(error);
  process.exitCode = exitStatus.usage;
}

async function step(inputs) {
  const failsOnPause = isOn(inputs, "fail-on-pause");
  const { status, result } = await review(reviewFlags(inputs, env));
  if (result.error) {
    reportError(result.error);
    return status;
  }

  setOutputs({ state: result.state, record: placeOf(store, result.run).folder });
  if (result.state === "finished") {
    await reportVerdict(result, status);
    return status;
  }

  const isExcused = status === exitStatus.paused && !failsOnPause;
  const causes = result.failures.map(({ seat, kind }) => (seat ? `${seat} (${kind})` : kind));
  addToSummary(renderMarkdown(unfinishedView(result)));
  annotate(
    isExcused ? "warning" : "error",
    "Tribunal has no verdict",
    `The review was ${result.state}: ${causes.join(", ") || "stopped"}. This says nothing about the change.`,
  );
  return isExcused ? exitStatus.done : status;
}

async function review(flags) {
  const main = fileURLToPath(new URL("../dist/bin/tribunal.js", import.meta.url));
  return withoutCommands(async () => {
    const child = spawn(process.execPath, [main, "review", "--json", ...flags], {
      env: { ...env, TRIBUNAL_HOME: store },
      stdio: ["ignore", "pipe", "pipe"],
    });
    // On one stream with the marks around it, since a runner keeps no order between two.
    child.stderr.pipe(process.stdout);
    // A cancelled job signals only this process, and the command must end its seats.
    for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => child.kill(signal));
    const [result, [status]] = await Promise.all([json(child.stdout), once(child, "close")]);
    return { status, result };
  });
}

async function reportVerdict(verdict, status) {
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

function reportError({ message, next }) {
  const hint = /--base |no commit in common/.test(message)
    ? "Give actions/checkout `fetch-depth: 0`."
    : next;
  setOutputs({ state: "error" });
  const blocks = [message, hint].map((text) => ({ kind: "text", text }));
  addToSummary(renderMarkdownPage("Tribunal could not review", blocks));
  annotate("error", "Tribunal could not review", `${message} ${hint}`);
}
