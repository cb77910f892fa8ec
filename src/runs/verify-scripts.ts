import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { endsOfCommit } from "../evidence/change/revisions.ts";
import { type Runner, withRunner } from "../evidence/checks/runner.ts";
import type { RecheckedClaim } from "../evidence/citations/verification.ts";
import { verifyCitations } from "../evidence/citations/verify.ts";
import { holdsHome } from "../evidence/project-files.ts";
import type { SnapshotPlan } from "../evidence/snapshot/plan.ts";
import { removeSnapshot, type Snapshot, takeSnapshot } from "../evidence/snapshot/snapshot.ts";
import { areLinesKept, isFooting, relocate } from "../findings/quoted-lines.ts";
import { doFilesRemain, runAgain, scriptsOf } from "../findings/scripts-again.ts";
import { Case } from "../hearing/case.ts";
import { textOf } from "../hearing/hearing.ts";
import { finishAll } from "../hearing/pause.ts";
import { listRunIds, loadJson, placeOf, storeFolder } from "../hearing/store.ts";
import type { Script } from "../ledger/check.ts";
import type { Verdict } from "../protocols/catalog.ts";
import { goesOn } from "../protocols/review/earlier.ts";
import { findingsOf } from "../protocols/review/read-earlier.ts";
import { type Finding, ReviewVerdict } from "../protocols/review/verdict.ts";
import { TribunalError } from "../system/error.ts";
import { withScratch } from "../system/scratch.ts";
import type { VerifyOptions } from "./verify.ts";

type Tried = Pick<RecheckedClaim, "now" | "why" | "blocks">;

/** Runs a review's scripts on today's code. It gives a result for each finding that goes on. */
export async function verifyScripts(
  verdict: Verdict,
  project: string,
  options: VerifyOptions,
): Promise<Map<string, Tried>> {
  if (verdict.protocol !== "review") {
    const problem = `Run ${verdict.run} is a ${verdict.protocol}, and only a review has findings to fix.`;
    throw new TribunalError("usage", problem, "Leave out --run-checks to check its citations.");
  }
  const { env = process.env, sandbox: sandboxed = true, signal } = options;
  const store = storeFolder(env);
  const place = listRunIds(store).includes(verdict.run) ? placeOf(store, verdict.run) : undefined;
  const own = place && loadJson(place.folder, "verdict.json", ReviewVerdict);
  const findings = own && place ? findingsOf(place, verdict) : verdict.claims.filter(goesOn);

  const known = new Set(own?.claims.flatMap(scriptsIn).map(({ script }) => keyOf(script)));
  const scripts = findings.flatMap(scriptsIn);
  await allow(
    scripts.filter(({ script }) => !known.has(keyOf(script))),
    options,
  );

  const stored = place && loadJson(place.folder, "case.json", Case);
  const plan = await planOf(resolve(project), stored?.snapshot, options);
  return withScratch("verify", async (scratch) => {
    const folder = join(scratch, "snapshot");
    try {
      const snapshot = await takeSnapshot(plan, folder, store);
      const tryAll = (runner?: Runner) =>
        finishAll(findings.map((f) => tryOne(f, snapshot, runner)));
      const setting = { snapshot, project: plan.project, env, sandboxed, signal };
      const results = scripts.length > 0 ? await withRunner(setting, tryAll) : await tryAll();
      return new Map(await snapshot.mask(results));
    } finally {
      await removeSnapshot(folder);
    }
  });
}

const keyOf = ({ language, script }: Script) => `${language}\0${script}`;

function scriptsIn(finding: Finding) {
  return scriptsOf(finding).map(({ check: { language, script } }) => ({
    finding: finding.id,
    script: { language, script },
  }));
}

/** A verdict file may come from anyone. */
async function allow(foreign: ReturnType<typeof scriptsIn>, options: VerifyOptions): Promise<void> {
  if (foreign.length === 0) return;
  const problem = "This verdict has scripts that are not from your own store";
  if (options.sandbox === false) {
    const next = "Leave out --no-sandbox.";
    throw new TribunalError("declined", `${problem}, so they run only in the sandbox.`, next);
  }
  if (
    await options.confirmScripts?.(foreign.map(({ finding, script }) => ({ finding, ...script })))
  ) {
    return;
  }
  const next = "Read them, and then pass --yes. A program gives `confirmScripts`.";
  throw new TribunalError("declined", `${problem}, and none was run.`, next);
}

async function planOf(
  project: string,
  stored: SnapshotPlan | undefined,
  { at, env = process.env }: VerifyOptions,
): Promise<SnapshotPlan> {
  const commit = at === undefined ? undefined : (await endsOfCommit(project, at)).to;
  return {
    project,
    wholeProject: true,
    trackedOnly: holdsHome(project, env),
    files: [],
    include: stored?.include.filter((path) => existsSync(resolve(project, path))) ?? [],
    history: false,
    extras: {},
    change: commit ? { kind: "commits", from: commit, to: commit } : undefined,
  };
}

async function tryOne(
  finding: Finding,
  { source }: Snapshot,
  runner?: Runner,
): Promise<[string, Tried]> {
  // Today's code has no base, so nothing can be said of lines that a change removed.
  const then = finding.citations.filter(({ removed }) => !removed);
  const citations = await relocate(then, (cited) => verifyCitations(source, cited));
  const areKept = areLinesKept(then, citations);
  const exists = async (path: string) => (await textOf(source, path)) !== undefined;
  const removed = finding.citations.filter((one) => one.removed && isFooting(one));
  const restored = (await verifyCitations(source, removed)).some(isFooting);
  const isEdited = !areKept || restored || citations.some(({ changed }) => changed);

  const result = await runAgain(finding, {
    run: async (script) => runner?.trial(script, { aboutProject: true }),
    isEdited: isEdited && (await doFilesRemain(citations, exists)),
  });
  const { id, history, dismissal, decisive, whenOpen = finding } = finding;
  const isBack = !isEdited && then.some(({ changed }) => changed);
  const staysFixed = history === "fixed" && result.now === "unknown" && !isBack;
  const { now, why } = staysFixed ? { now: "fixed" as const, why: finding.why } : result;
  if (dismissal && !dismissal.lapsed && areKept && !restored) {
    return [id, { now, why: `${why} You dismissed it: ${dismissal.because}`, blocks: false }];
  }
  const blocks = decisive && whenOpen.standing === "confirmed" && now !== "fixed";
  return [id, { now, why, blocks }];
}
