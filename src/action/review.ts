import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { printBlocks } from "../cli/output.ts";
import { startProgress } from "../cli/progress.ts";
import { untilInterrupted } from "../cli/watch-run.ts";
import { storeFolder } from "../hearing/store.ts";
import type { Reviewed } from "../post/match.ts";
import { finishedRun } from "../runs/add-to-run.ts";
import { convene, type Result } from "../runs/convene.ts";
import type { Notice } from "../runs/notice.ts";
import type { ConveneOptions } from "../runs/request.ts";
import { noticeBlocks } from "../runs/unfinished-view.ts";
import { TribunalError } from "../system/error.ts";
import { changeOf, pullOf } from "./event.ts";
import type { Inputs } from "./inputs.ts";
import { restoreRecord, type Seal, saveRecord, sealFor } from "./record.ts";
import { annotate, runnerPath, withoutCommands } from "./runner.ts";

/** Reviews what is new since the last job's record, with the dismissals that were asked since. */
export async function reviewPush(
  inputs: Inputs,
  env: NodeJS.ProcessEnv,
): Promise<{ result: Result<"review">; waived?: Reviewed["waived"] }> {
  const pull = pullOf(env);
  const options = { ...inputs, base: undefined, ...(await changeOf(inputs, pull, env)), env };
  if (!pull) return { result: await review(options) };

  const store = storeFolder(env);
  const seal = inputs.incremental ? sealOf(inputs, pull.number, env) : undefined;
  const record = seal && restoreRecord(seal, store);
  const earlier = record && (await readEarlier(record.run, env));
  const handled = earlier ? record.handled : [];

  const replies = inputs.comment ? await import("./dismissals.ts") : undefined;
  const asked = await replies?.readDismissals(pull.number, handled, env);
  if (asked && earlier) await replies?.honour(asked, earlier, { wasPosted: true, env });

  let result = await review({ ...options, since: earlier?.run });
  if (asked && !earlier && result.state === "finished") {
    const isChanged = await replies?.honour(asked, result, { wasPosted: false, env });
    // Nothing else has changed, so this makes no call.
    if (isChanged) result = await review({ ...options, since: result.run });
  }
  if (seal && result.state === "finished") {
    saveRecord(seal, store, { run: result.run, handled: asked?.seen ?? handled });
  }
  const answered = asked?.requests.flatMap(({ thread, because }) =>
    thread ? [[thread.id, because] as const] : [],
  );
  return { result, waived: new Map(answered) };
}

/** A record holds only for the settings that made it, or one lax push would cover the next. */
function sealOf(inputs: Inputs, pr: number, env: NodeJS.ProcessEnv): Seal | undefined {
  const { failOn, failOnPause, maxCalls, maxCost, timeout, ...settings } = inputs;
  const files = [inputs.config, inputs.briefFile].map(
    (file) => file && existsSync(file) && readFileSync(file, "utf8"),
  );
  const scope = [env.GITHUB_REPOSITORY, pr, process.cwd(), settings, files];
  const seal = sealFor(join(runnerPath("RUNNER_TEMP"), "tribunal-record"), scope, env);
  if (!seal) {
    const message =
      "The step has no secret to seal its record with. Set TRIBUNAL_RECORD_KEY to one.";
    annotate("notice", "Tribunal reviews each push in full", message);
  }
  return seal;
}

/** Nothing, if another release of Tribunal wrote what this one cannot read. */
async function readEarlier(run: string, env: NodeJS.ProcessEnv) {
  try {
    const { verdict } = await finishedRun(run, { env });
    return verdict.protocol === "review" ? verdict : undefined;
  } catch (error) {
    if (error instanceof TribunalError) return undefined;
    throw error;
  }
}

/** All goes to stdout, with the marks around it, since a runner keeps no order between two streams. */
function review(options: ConveneOptions & Inputs) {
  const confirm = (notice: Notice) => {
    printBlocks(noticeBlocks(notice));
    return true;
  };
  return withoutCommands(async () => {
    const { show: onEvent, stop } = await startProgress(process.stdout);
    return untilInterrupted((signal) =>
      convene("review", { ...options, signal, onEvent, confirm }),
    ).finally(stop);
  });
}
