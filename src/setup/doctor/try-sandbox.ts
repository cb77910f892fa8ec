import { mkdirSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { surveyMachine } from "../../evidence/checks/machine.ts";
import { withRunner } from "../../evidence/checks/runner.ts";
import { findSandbox } from "../../evidence/checks/sandbox.ts";
import { SnapshotPlan } from "../../evidence/snapshot/plan.ts";
import { removeSnapshot, takeSnapshot } from "../../evidence/snapshot/snapshot.ts";
import { whatItDid } from "../../ledger/check.ts";
import type { Probe } from "./view.ts";

const SCRIPTS = [
  { language: "node", program: "node", script: "console.log(6 * 7)" },
  { language: "python", program: "python3", script: "import json\nprint(json.dumps(6 * 7))" },
] as const;

/** Runs a script of each installed language as a seat's would be run. */
export async function trySandbox(env: NodeJS.ProcessEnv): Promise<Probe> {
  const sandbox = await findSandbox(env);
  if (!sandbox.works) {
    return { works: false, detail: `${sandbox.why} Only --run-checks needs it.`, fix: sandbox.fix };
  }

  const folder = mkdtempSync(join(tmpdir(), "tribunal-doctor-"));
  try {
    const runs = await runScripts(folder, env);
    const failed = runs.find(({ run }) => run.lastLine !== "42");
    if (!failed) {
      const tried = runs.map(({ program }) => program).join(" and ");
      return { works: true, detail: `${sandbox.name}, tried with ${tried}`, fix: null };
    }
    const { program, run } = failed;
    const detail = `In ${sandbox.name}, ${program} ${whatItDid(run)}. ${run.stderr.slice(0, 300)}`;
    const fix = `Put a ${program} that is installed for the whole system first on the PATH.`;
    return { works: false, detail: detail.trim(), fix };
  } finally {
    await removeSnapshot(folder);
  }
}

async function runScripts(folder: string, env: NodeJS.ProcessEnv) {
  const project = join(folder, "empty");
  mkdirSync(project);
  const plan = { project, wholeProject: false, files: [], include: [], history: false, extras: {} };
  const snapshot = await takeSnapshot(SnapshotPlan.parse(plan), join(folder, "snapshot"));
  const machine = await surveyMachine({ snapshot, project, env });
  const installed = SCRIPTS.filter(({ language }) => machine[language]);
  return withRunner({ snapshot, project, env, sandboxed: true }, (runner) =>
    Promise.all(installed.map(async (script) => ({ ...script, run: await runner.run(script) }))),
  );
}
