import type { Runner } from "../evidence/checks/runner.ts";
import { type Edit, type FixTrial, type Script, Trial } from "../ledger/check.ts";
import { digest, type LiveRun, noteProcess, recalled, remember } from "./live-run.ts";
import type { Deviation } from "./record.ts";

/** Runs seats' scripts, if the user has allowed that. A script that was not run is no result. */
export function seatChecks(live: LiveRun, deviate: (deviation: Deviation) => void) {
  const { journal, snapshot } = live;
  const trials = new Map<string, Promise<Trial | undefined>>();
  let opening: Promise<Runner | undefined> | undefined;

  function once(script: Script, setting: unknown, hold: (runner: Runner) => Promise<Trial>) {
    const key = `trial/${digest([script.language, script.script, setting])}`;
    const attempt = async () => {
      const known = recalled(journal, key);
      if (known) return Trial.parse(known.value);
      opening ??= runnerFor(live, deviate);
      const runner = await opening;
      if (!runner) return undefined;
      journal.mention({ type: "note", text: `Running a ${script.language} check.` });
      return remember(journal, key, Trial, () => hold(runner));
    };
    if (!trials.has(key)) trials.set(key, attempt());
    return Promise.resolve(trials.get(key));
  }

  return {
    check: (script: Script, { aboutProject } = { aboutProject: true }) =>
      once(script, aboutProject, (runner) => runner.trial(script, { aboutProject })),

    async tryFix(edits: readonly Edit[], script?: Script): Promise<FixTrial> {
      const { applyEdits } = await import("../evidence/checks/fix.ts");
      const fixed = await applyEdits(snapshot, live.case.snapshot.project, edits);
      if (!fixed.applies) return fixed;
      const { patch, files } = fixed;
      const run =
        script && (await once(script, edits, (runner) => runner.trialWith(script, files)));
      return { applies: true, patch, run };
    },

    async close(): Promise<void> {
      await Promise.allSettled(trials.values());
      await (await opening?.catch(() => undefined))?.close();
    },
  };
}

async function runnerFor(live: LiveRun, deviate: (deviation: Deviation) => void) {
  const { snapshot, env, signal } = live;
  const { runChecks, sandbox } = live.case.settings;
  if (!runChecks) return undefined;

  const { findSandbox } = await import("../evidence/checks/sandbox.ts");
  const found = sandbox ? await findSandbox(env) : undefined;
  if (found?.works === false) {
    const message = `No check was run, as there is no sandbox. ${found.why} ${found.fix}`;
    deviate({ kind: "no-sandbox", seat: null, message });
    return undefined;
  }
  const { openRunner } = await import("../evidence/checks/runner.ts");
  return openRunner({
    snapshot,
    project: live.case.snapshot.project,
    sandboxed: sandbox,
    env,
    signal,
    onSpawn: (pid, marker) => noteProcess(live, pid, marker),
  });
}

export async function machineOf(live: Pick<LiveRun, "case" | "snapshot" | "env">): Promise<string> {
  const { describeMachine, surveyMachine } = await import("../evidence/checks/machine.ts");
  const { snapshot, env } = live;
  const { project } = live.case.snapshot;
  return describeMachine(await surveyMachine({ snapshot, env, project }));
}
