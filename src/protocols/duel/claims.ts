import { type CheckedCitation, hasPassed, weighEvidence } from "../../ledger/citation.ts";
import type { Move } from "../../ledger/claim.ts";
import type { DuelClaim, Objection } from "./verdict.ts";

interface Stated {
  claim: string;
  citations: CheckedCitation[];
}

/** What the defender says became of a claim. */
export interface Update extends Pick<DuelClaim, "id" | "status" | "reason" | "citations"> {
  rewording: string | null;
}

export interface Turn {
  round: number;
  defender: string;
  critic: string;
}

export const liveClaims = (claims: readonly DuelClaim[]) =>
  claims.filter(({ status }) => status !== "dropped");

/** Dropped claims stay in the list, so no id is ever used twice. */
export function addClaims(
  claims: readonly DuelClaim[],
  stated: readonly Stated[],
  { round, defender }: Omit<Turn, "critic">,
): DuelClaim[] {
  const added = stated.map(({ claim, citations }, index) =>
    unlessMisquoted({
      id: `C${claims.length + index + 1}`,
      seats: [defender],
      claim,
      firstWords: claim,
      status: "retained",
      reason: round === 0 ? "No objection was raised." : `Added in exchange ${round}.`,
      citations,
      round,
      moves: [],
    }),
  );
  return [...claims, ...added];
}

/** A claim after one exchange. Its status is the defender's word, as far as the exchange bears it out. */
export function updateClaim(
  old: DuelClaim,
  update: Update,
  objections: readonly Objection[],
  turn: Turn,
): DuelClaim {
  const raised = objections.filter(({ against }) => against.includes(old.id));
  const isReworded = update.status === "revised" || update.status === "unresolved";
  const claim = (isReworded && update.rewording) || old.claim;
  // What was cited for other words is no evidence for the new ones.
  const keepsEvidence = claim === old.claim && !update.citations.some(hasPassed);
  const citations = keepsEvidence
    ? distinct([...old.citations, ...update.citations])
    : update.citations;
  const moves = [...old.moves, ...raised.flatMap((objection) => movesOf(objection, turn))];
  const next = { ...old, claim, citations, moves, status: update.status, reason: update.reason };
  if (next.status === "dropped" || next.status === "unresolved") return next;

  const unanswered = raised.find((objection) => objection.material && isOpen(objection));
  if (unanswered && claim === old.claim) {
    const { id, response } = unanswered;
    const why = response?.move === "defend" ? "met only quotes that failed" : "was left open";
    return { ...next, status: "unresolved", reason: `Objection ${id} ${why}.` };
  }
  if (claim === old.firstWords) return unlessMisquoted({ ...next, status: "retained" });
  // The reason for a revision outlasts a later "it stands".
  const reason = old.status === "revised" && claim === old.claim ? old.reason : next.reason;
  return unlessMisquoted({ ...next, status: "revised", reason });
}

/** Whether an objection was neither conceded nor met by a defence whose evidence holds. */
export function isOpen({ response }: Objection): boolean {
  if (response?.move === "defend") return weighEvidence(response.citations) === "failed";
  return response?.move !== "concede";
}

/** The answer still makes the claim, so it cannot be dropped as it would be in a panel. */
function unlessMisquoted(claim: DuelClaim): DuelClaim {
  if (weighEvidence(claim.citations) !== "failed") return claim;
  return { ...claim, status: "unresolved", reason: "Its quotes are not in the files." };
}

function movesOf({ objection, response }: Objection, { round, defender, critic }: Turn): Move[] {
  const attack: Move = { seat: critic, round, move: "attack", reason: objection, citations: [] };
  if (!response || response.move === "leave-open") return [attack];
  const move = response.move === "defend" ? "keep" : "concede";
  return [attack, { ...response, seat: defender, round, move }];
}

const distinct = (citations: CheckedCitation[]) => [
  ...new Map(citations.map((citation) => [JSON.stringify(citation), citation])).values(),
];
