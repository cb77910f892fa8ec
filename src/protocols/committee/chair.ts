import type { Criterion } from "../../brief/brief.ts";
import { sum } from "../../hearing/budget.ts";
import type { Stakes } from "./gate.ts";
import type { TieRule } from "./tie-rule.ts";
import type { Candidate, Decision, Label, Ranking } from "./verdict.ts";

/** All that the chair sees. Who wrote a candidate, and at what length, is not in it. */
export interface Papers {
  criteria: readonly Criterion[];
  margin: number;
  tieRule: TieRule;
  stakes?: Stakes;
  candidates: readonly Pick<Candidate, "id" | "parts" | "couldCombine">[];
  rankings: readonly Omit<Ranking, "seat" | "order" | "objection">[];
}

type Resolution = Pick<Decision, "rule" | "reason" | "chosen"> & { parts?: string[] };

const LABELS = ["A", "B"] as const;

/** Applies the committee's rules in their order. `choice` is the user's, and counts only at a fork. */
export function chair(papers: Papers, choice?: string): Decision {
  const totals = { A: totalOf(papers, "A"), B: totalOf(papers, "B") };
  const disqualified = LABELS.filter((label) => accusers(papers, label) === 2);
  const ruled = unlessAccused(papers, disqualify(disqualified) ?? compare(papers, totals));
  const found = papers.stakes ? asAdvice(ruled, papers.stakes) : ruled;
  const final = found.rule === "unresolved" ? adjudicate(found, choice) : found;
  const parts = final.parts ?? final.chosen.flatMap((label) => partsOf(papers, label));
  return { ...final, parts, totals, disqualified };
}

function disqualify(disqualified: readonly Label[]): Resolution | undefined {
  const [left] = LABELS.filter((label) => !disqualified.includes(label));
  if (!left) return fork("Both members found that both candidates break a hard constraint.");
  if (disqualified.length === 0) return undefined;
  const reason = `Both members found that ${disqualified[0]} breaks a hard constraint, which leaves ${left}.`;
  return { rule: "by disqualification", reason, chosen: [left] };
}

function compare(papers: Papers, totals: Decision["totals"]): Resolution {
  const { rankings, margin, tieRule } = papers;
  const favourite = LABELS.find((label) => rankings.every(({ first }) => first === label));
  if (favourite) {
    const reason = `Both members ranked ${favourite} first.`;
    return { rule: "unanimous", reason, chosen: [favourite] };
  }
  if (rankings.every(({ sameDecision }) => sameDecision)) {
    const reason = "Both members found that A and B are the same decision.";
    return { rule: "unanimous", reason, chosen: [...LABELS] };
  }

  const split = "The members ranked different candidates first.";
  if (tieRule === "human") return fork(`${split} Under your tie rule, that is for you to settle.`);

  const lead = rounded(Math.abs(totals.A - totals.B));
  const leader = totals.A > totals.B ? "A" : "B";
  const standing = lead === 0 ? "The scores are level" : `${leader} leads by ${lead} of 1,000`;
  if (lead > margin && tieRule !== "synthesis") {
    const beyond = margin > 0 ? `, which is more than the margin of ${margin}` : "";
    const reason = `${split} ${standing}${beyond}.`;
    return { rule: "weighted-score decision", reason, chosen: [leader] };
  }

  const within = lead === 0 ? "" : `, which is within the margin of ${margin}`;
  const close = `${split} ${standing}${within}.`;
  if (tieRule === "score") return fork(close);
  const asked = `${split} Your tie rule asks for a synthesis.`;
  return combine(papers, tieRule === "synthesis" ? asked : close);
}

/** `close` says why it has come to this. */
function combine(papers: Papers, close: string): Resolution {
  const { rankings } = papers;
  if (papers.candidates.some(({ couldCombine }) => couldCombine === null)) {
    return fork(`${close} At least one member saw nothing to combine.`);
  }
  const marked = LABELS.map((label) =>
    partsOf(papers, label).filter((id) => rankings.every((r) => r.combinable.includes(id))),
  );
  if (marked.some((ids) => ids.length === 0)) {
    return fork(`${close} They did not mark the same part of each as fit to combine.`);
  }
  const reason = `${close} The decision is exactly the parts that both marked as fit to combine.`;
  return { rule: "compatible synthesis", reason, chosen: [...LABELS], parts: marked.flat() };
}

/** A synthesis is exempt: the accuser too marked each of its parts as within the constraints. */
function unlessAccused(papers: Papers, found: Resolution): Resolution {
  const accused = found.chosen.filter((label) => accusers(papers, label) === 1);
  if (accused.length === 0 || found.rule === "compatible synthesis") return found;
  const charges = accused.map(
    (label) => `one member alone says that ${label} breaks a hard constraint`,
  );
  return fork(`${found.reason} But ${charges.join(", and ")}.`);
}

function asAdvice({ rule, reason, chosen, parts }: Resolution, stakes: Stakes): Resolution {
  if (rule === "unresolved") return fork(reason);
  const advice = parts ? `the parts ${parts.join(", ")}` : chosen.join(" or ");
  const limit = `The committee advises ${advice}, but in a ${stakes} matter the final choice is yours.`;
  return fork(`${reason} ${limit}`);
}

function adjudicate(unresolved: Resolution, choice: string | undefined): Resolution {
  const label = LABELS.find((known) => known === choice);
  if (!label) return unresolved;
  const reason = `${unresolved.reason} You chose ${label}.`;
  return { rule: "human-adjudicated", reason, chosen: [label] };
}

const fork = (reason: string): Resolution => ({ rule: "unresolved", reason, chosen: [] });

function accusers({ rankings }: Papers, label: Label): number {
  return rankings.filter(({ violations }) => violations.some((v) => v.candidate === label)).length;
}

function partsOf({ candidates }: Papers, label: Label): string[] {
  return candidates.find(({ id }) => id === label)?.parts.map(({ id }) => id) ?? [];
}

function totalOf({ criteria, rankings }: Papers, label: Label): number {
  const scores = rankings.flatMap((r) => r.scores).filter(({ candidate }) => candidate === label);
  const weightOf = (name: string) => criteria.find((c) => c.name === name)?.weight ?? 0;
  return rounded(sum(scores.map(({ criterion, score }) => score * weightOf(criterion))));
}

/** Weights such as 33.3 leave floating-point dust, which must not tip a total over a limit. */
export const rounded = (points: number) => Number(points.toFixed(6));
