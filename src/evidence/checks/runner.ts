import { mkdtempSync, realpathSync } from "node:fs";
import { join } from "node:path";
import which from "which";
import type { CheckRun, Script, Trial } from "../../ledger/check.ts";
import { removeAll } from "../snapshot/folders.ts";
import { storing } from "../snapshot/snapshot.ts";
import { type Lender, lendCopies, lendOverlays } from "./copies.ts";
import { type Files, overwrite, sidesOf } from "./files.ts";
import { requireSandbox } from "./sandbox.ts";
import { scriptFile } from "./script.ts";
import { holdTrial } from "./trial.ts";
import { type Turn, takingTurns } from "./turns.ts";
import { type Watching, watch } from "./watch.ts";
import { planWorkspace, type Surroundings } from "./workspace.ts";

export interface RunnerOptions extends Surroundings, Watching {
  sandboxed: boolean;
}

/** Runs seats' scripts on throwaway copies of one snapshot. If `signal` aborts, all runs reject. */
export interface Runner {
  /** One run, on the snapshot as it is. */
  run(script: Script): Promise<CheckRun>;
  /** Twice; before the change too, if there is one; and without the project, if it is about that. */
  trial(script: Script, options: { aboutProject: boolean }): Promise<Trial>;
  /** Twice, with these files in the place of the snapshot's. */
  trialWith(script: Script, fixed: Files): Promise<Trial>;
  /** Waits for the runs that are under way, and removes the copies. */
  close(): Promise<void>;
}

/** Without a sandbox, scripts that name these would meet in the machine's own. */
const SHARED = /\/tmp\b|\blisten\b|localhost|127\.0\.0\.1/;

export async function openRunner(options: RunnerOptions): Promise<Runner> {
  const { snapshot, sandboxed, signal } = options;
  const sandbox = sandboxed ? await requireSandbox(options.env) : undefined;
  const { project, installed, furnish } = planWorkspace(options, sandbox?.kind);
  const { common, change, base } = sidesOf(snapshot);
  const home = realpathSync(mkdtempSync(join(snapshot.folder, "scripts-")));
  const lend = (await sandbox?.hasOverlays(home)) ? lendOverlays : lendCopies;
  const whole = lend(join(home, "project"), new Map([...common, ...installed]));
  const bare = lend(join(home, "bare"), installed);
  const takeTurn = takingTurns();
  const started: Promise<unknown>[] = [];

  async function runNow(script: Script, lender: Lender, own: Files, turn: Turn) {
    signal?.throwIfAborted();
    const folder = mkdtempSync(join(home, "run-"));
    const copy = join(folder, "copy");
    const { name, text, programs } = scriptFile(script);
    try {
      return await lender(copy, async (under) => {
        await overwrite(copy, new Map(own).set(name, { kind: "text", text, executable: false }));
        const { fence, env } = furnish(folder, { origin: copy, writable: true, under });
        const program = programs.find((p) => which.sync(p, { path: env.PATH, nothrow: true }));
        const command = [program ?? script.language, name];
        return watch({ enter: sandbox?.enter(fence), command, env, copy, project, turn }, options);
      });
    } finally {
      // What a script made hard to remove must not cost the run its result.
      await removeAll(folder).catch(() => {});
    }
  }

  const runIn = (script: Script, lender: Lender, own: Files) => () => {
    const alone = !sandbox && SHARED.test(script.script);
    const run = takeTurn((turn) => storing(home, () => runNow(script, lender, own, turn)), alone);
    started.push(
      run.then(
        () => {},
        () => {},
      ),
    );
    return run;
  };

  return {
    run: (script) => runIn(script, whole, change)(),
    trial: (script, { aboutProject }) =>
      holdTrial({
        change: runIn(script, whole, change),
        base: base && runIn(script, whole, base),
        bare: aboutProject ? runIn(script, bare, new Map()) : undefined,
      }),
    trialWith: (script, fixed) =>
      holdTrial({ change: runIn(script, whole, new Map([...change, ...fixed])) }),
    async close() {
      for (const run of started) await run;
      await removeAll(home).catch(() => {});
    },
  };
}

/** For scripts outside a hearing, as on a fresh snapshot of today's working tree. */
export async function withRunner<T>(
  options: RunnerOptions,
  use: (runner: Runner) => Promise<T>,
): Promise<T> {
  const runner = await openRunner(options);
  try {
    return await use(runner);
  } finally {
    await runner.close();
  }
}
