import { z } from "zod";
import {
  CheckRun,
  type Edit,
  type FixTrial,
  type OwnCheckResult,
  type Script,
} from "../ledger/check.ts";
import { digest, type LiveRun, noteProcess, recalled, remember } from "./live-run.ts";
import type { Deviation } from "./record.ts";

/** Runs a seat's script, if the user has allowed that. A check that was not run is no result. */
export async function runSeatCheck(
  live: LiveRun,
  check: Script,
  deviate: (deviation: Deviation) => void,
): Promise<CheckRun | undefined> {
  const { journal, snapshot, env, signal } = live;
  const { runChecks, sandbox } = live.case.settings;
  const key = `check/${digest([check.language, check.script])}`;

  if (!recalled(journal, key)) {
    if (!runChecks) return undefined;
    const { findSandbox } = await import("../evidence/checks/sandbox.ts");
    const found = sandbox ? await findSandbox(env) : undefined;
    if (found?.works === false) {
      const message = `No check was run, as there is no sandbox. ${found.why} ${found.fix}`;
      deviate({ kind: "no-sandbox", seat: null, message });
      return undefined;
    }
  }
  return remember(journal, key, CheckRun, async () => {
    const { runCheck } = await import("../evidence/checks/run-check.ts");
    journal.mention({ type: "note", text: `Running a ${check.language} check.` });
    const run = await runCheck(check, {
      snapshot,
      project: live.case.snapshot.project,
      sandboxed: sandbox,
      env,
      signal,
      onSpawn: (pid, marker) => noteProcess(live, pid, marker),
    });
    signal?.throwIfAborted();
    return run;
  });
}

export async function tryFix(live: LiveRun, edits: readonly Edit[]): Promise<FixTrial> {
  const { applyEdits } = await import("../evidence/checks/fix.ts");
  return applyEdits(live.snapshot.source, live.case.snapshot.project, edits);
}

export async function machineOf(live: Pick<LiveRun, "case" | "snapshot" | "env">): Promise<string> {
  const { describeMachine, surveyMachine } = await import("../evidence/checks/machine.ts");
  const { snapshot, env } = live;
  return describeMachine(
    await surveyMachine({ snapshot, env, project: live.case.snapshot.project }),
  );
}

export function ownCheckResults({ case: kase, journal }: LiveRun): OwnCheckResult[] {
  return kase.ownChecks.map((check) => {
    const text = String(recalled(journal, `own-check/${check.name}`)?.value);
    const result = /^Result: (.*)/m.exec(text)?.[1] ?? "did not finish";
    return { ...check, result, passed: result === "exit status 0" };
  });
}

/** Runs the user's own checks in the project, and puts their output where seats can cite it. */
export async function runOwnChecks(live: LiveRun): Promise<void> {
  const { journal, env, signal } = live;
  for (const check of live.case.ownChecks) {
    const text = await remember(journal, `own-check/${check.name}`, z.string(), async () => {
      const { runOwnCheck } = await import("../evidence/checks/own-check.ts");
      journal.mention({ type: "note", text: `Running your check "${check.name}".` });
      const output = await runOwnCheck(check, {
        project: live.case.snapshot.project,
        env,
        signal,
        timeoutSeconds: live.case.settings.timeoutSeconds,
        onSpawn: (pid) => noteProcess(live, pid),
      });
      signal?.throwIfAborted();
      return output;
    });
    await live.snapshot.add({ [ownCheckFile(check)]: text });
  }
}

export const ownCheckFile = ({ name }: { name: string }) => `check-${name}.txt`;
