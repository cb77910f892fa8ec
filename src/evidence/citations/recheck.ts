import { type CheckedCitation, hasFailed, hasPassed } from "../../ledger/citation.ts";
import type { Claim } from "../../ledger/claim.ts";
import { EXTRAS } from "../snapshot/alias.ts";
import type { Source } from "../source.ts";
import type { RecheckedClaim } from "./verification.ts";
import { verifyCitations } from "./verify.ts";

/** Checks again the citations that passed in a run. Claims that had none are left out. */
export async function recheckClaims(
  source: Source,
  claims: readonly Claim[],
): Promise<RecheckedClaim[]> {
  const passed = claims.flatMap(({ citations }) => citations.filter(hasPassed));
  const ofProject = passed.filter(
    ({ path, removed }) => !removed && !path.startsWith(`${EXTRAS}/`),
  );
  const checked = (await verifyCitations(source, ofProject)).map(markChanged);
  const today = new Map(ofProject.map((citation, at) => [citation, checked[at]]));

  return claims
    .filter(({ citations }) => citations.some(hasPassed))
    .map(({ id, claim, status, citations: old }) => {
      const citations = old.filter(hasPassed).map((each) => today.get(each) ?? ofRunAlone(each));
      return { id, claim, status, evidence: evidenceOf(citations), citations };
    });
}

const markChanged = (today: CheckedCitation) =>
  hasFailed(today) ? { ...today, changed: true } : today;

function ofRunAlone({ path, lines, quote, removed }: CheckedCitation): CheckedCitation {
  const what = removed ? "lines that the change removed" : "material of the run, not the project";
  return { path, lines, status: "unreadable", quote, note: `It quotes ${what}.` };
}

function evidenceOf(citations: readonly CheckedCitation[]): RecheckedClaim["evidence"] {
  if (citations.some(hasFailed)) return "changed";
  return citations.every(hasPassed) ? "holds" : "unknown";
}
