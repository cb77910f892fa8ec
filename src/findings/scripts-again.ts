import { type Script, type Trial, troubleWith, whatItDid } from "../ledger/check.ts";
import type { CheckedCitation } from "../ledger/citation.ts";
import type { Wager } from "../ledger/claim.ts";
import { proofOf, showsDefect } from "../ledger/proof.ts";
import { lineOf, printed } from "../ledger/wagers.ts";

/** What a finding's scripts say of today's code. */
export interface ScriptResult {
  now: "fixed" | "open" | "unknown";
  why: string;
  /** Today's run of each script, by the id of its wager. */
  runs: Map<string, Trial>;
}

interface Today {
  /** Nothing, if scripts may not run. */
  run(script: Script): Promise<Trial | undefined>;
  /** Whether the lines that the finding quotes were edited, in files that are still there. */
  isEdited: boolean;
}

export const isProof = (wager: Wager) => wager.side === "for" && showsDefect(proofOf(wager));

/** Those that showed the defect or, failing that, all that were written to show it. */
export function scriptsOf({ checks }: { checks: readonly Wager[] }): Wager[] {
  const proofs = checks.filter(isProof);
  return proofs.length > 0 ? proofs : checks.filter(({ side }) => side === "for");
}

/** A finding is open if any of its scripts shows it, and fixed if all show that it is gone. */
export async function runAgain(
  finding: { checks: readonly Wager[] },
  { run, isEdited }: Today,
): Promise<ScriptResult> {
  const scripts = scriptsOf(finding);
  const trials = await Promise.all(scripts.map(({ check }) => run(check)));
  const results = scripts.map((wager, at) => judge(wager, trials[at], isEdited));
  const having = (now: string) => results.find((result) => result.now === now);
  const none = { now: "unknown", why: "It has no script." } as const;
  const runs = scripts.flatMap(({ id }, at) => (trials[at] ? [[id, trials[at]] as const] : []));
  return { ...(having("open") ?? having("unknown") ?? results[0] ?? none), runs: new Map(runs) };
}

function judge(wager: Wager, trial: Trial | undefined, isEdited: boolean) {
  const unknown = (why: string) => ({ now: "unknown" as const, why });
  if (!trial) return unknown("Its script was not run.");
  if (lineOf({ check: wager.check, run: trial }) === "expect") {
    return {
      now: "open" as const,
      why: `Run on today's code, its script prints ${trial.lastLine}.`,
    };
  }

  // Today's base is not asked: it may have taken the defect in.
  const { before, after } = proofOf(wager);
  const good = [wager.check.otherwise, isProof(wager) ? before : undefined];
  const isBlind = trial.flaw?.kind === "not-about-project";
  const sound = isBlind ? { ...trial, flaw: undefined } : trial;
  const isGood = good.some((line) => printed(sound, line)) && !printed(sound, wager.check.expect);
  if (!isGood) {
    const trouble = troubleWith(trial) ?? `It ${whatItDid(trial)}`;
    return unknown(`Its script decides nothing. ${trouble}.`);
  }

  const showedIt = lineOf(wager) === "expect";
  if (wager.run && !showedIt) return unknown("Its script did not show the defect in the review.");
  // Such a line may come from a slip, or from a swallowed error. It needs an edit to go with it.
  if ((isBlind || !showedIt) && !isEdited) {
    const doubt = isBlind ? "as it does without the project" : "but never showed the defect";
    return unknown(`Its script ${whatItDid(trial)}, ${doubt}.`);
  }
  const then = showedIt ? `, where it printed ${after}` : "";
  return { now: "fixed" as const, why: `Its script now prints ${trial.lastLine}${then}.` };
}

/** Whether every file that these citations stood in can still be read. */
export async function doFilesRemain(
  citations: readonly CheckedCitation[],
  exists: (path: string) => Promise<boolean>,
): Promise<boolean> {
  const stood = citations.filter(({ changed, removed }) => changed && !removed);
  return (await Promise.all(stood.map(({ path }) => exists(path)))).every(Boolean);
}
