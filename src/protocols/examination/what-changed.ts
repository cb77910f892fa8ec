import { DIFF_PATH } from "../../evidence/change/cited-lines.ts";
import { EXTRAS } from "../../evidence/snapshot/alias.ts";
import type { Ruling } from "../../hearing/verdict.ts";
import type { Amended, Amendment, Reply, Shift, Turn } from "../../ledger/amendment.ts";
import { type CheckedCitation, hasPassed } from "../../ledger/citation.ts";
import type { ExaminedClaim } from "../../ledger/claim.ts";
import { listOf } from "../../report/phrases.ts";
import type { Reopening } from "../protocol.ts";

type Ruled<Claim> = Omit<Ruling, "claims"> & { claims: Claim[] };

interface Heard<Claim> {
  replies: Reply[];
  answers?: Turn[];
  /** How a claim stands, in a word or two. */
  standing(claim: Claim): string;
}

/** Adds to a ruling what the amendment changed, and where that rests on the user's word. */
export function withChanges<Claim extends ExaminedClaim, Found extends Ruled<Claim>>(
  ruling: Found & { claims: Claim[] },
  { earlier, amendments, latest }: Reopening<Ruled<Claim>>,
  { replies, answers = [], standing }: Heard<Claim>,
): Found {
  const shifts = ruling.claims.flatMap((now): Shift[] => {
    const old = earlier.claims.find(({ id }) => id === now.id);
    const [from, to] = [old ? standing(old) : null, standing(now)];
    return from === to ? [] : [{ id: now.id, claim: now.claim, from, to }];
  });
  const restsOnWord = (claim: Claim) =>
    shifts.some(({ id }) => id === claim.id)
      ? !isShownInRound(claim, latest.round, amendments)
      : earlier.amended?.onUsersWord.includes(claim.id);
  const amended: Amended = {
    amendments: [...amendments],
    outcomeBefore: earlier.outcome,
    answers,
    claims: shifts,
    replies,
    onUsersWord: ruling.claims.filter(restsOnWord).map(({ id }) => id),
  };
  return {
    ...ruling,
    amended,
    warnings: [...wordWarnings(ruling, amended), ...staleWarnings(ruling), ...ruling.warnings],
    rounds: latest.round + 1,
    stopped: "An amendment buys one round.",
  };
}

/** A script decided it, or all who moved it quoted the project, and nothing that the user gave. */
function isShownInRound(claim: ExaminedClaim, round: number, all: readonly Amendment[]): boolean {
  if (claim.status === "verified" || claim.status === "refuted") return true;
  const given = all.flatMap(({ files }) => files);
  const isUsers = ({ path }: CheckedCitation) =>
    (path.startsWith(`${EXTRAS}/`) && path !== DIFF_PATH) ||
    given.some((file) => `${path}/`.startsWith(`${file}/`));
  const said = [
    ...(claim.round === round ? claim.statements : []),
    ...claim.moves.filter((made) => made.round === round && made.move !== "keep"),
  ].map(({ citations }) => citations.filter(hasPassed));
  if (said.length === 0) return claim.flags.includes("stale");
  return said.every((quotes) => quotes.length > 0 && !quotes.some(isUsers));
}

function wordWarnings(
  { outcome }: Ruling,
  { onUsersWord, answers, amendments, outcomeBefore }: Amended,
) {
  const which = `amendment${amendments.length > 1 ? "s" : ""}`;
  const unchecked = `your word in the ${which}, which nobody checked`;
  if (onUsersWord.length > 0)
    return [`What became of ${listOf(onUsersWord)} rests on ${unchecked}.`];
  const hasMoved = answers.length > 0 || (outcome !== outcomeBefore && outcome === "ship");
  return hasMoved ? [`The change of mind followed ${unchecked}.`] : [];
}

function staleWarnings({ claims }: { claims: readonly ExaminedClaim[] }): string[] {
  const stale = claims.filter(({ flags }) => flags.includes("stale")).map(({ id }) => id);
  return stale.length > 0 ? [`The lines quoted in ${listOf(stale)} have changed since.`] : [];
}
