import type { Hearing } from "../../hearing/hearing.ts";
import { joinPackets, packet, relayEvidence } from "../../hearing/relay.ts";
import { type CheckedCitation, weighEvidence } from "../../ledger/citation.ts";
import { liveClaims } from "./claims.ts";
import type { DuelRuling, Objection } from "./verdict.ts";

/** A duel so far. */
export type Bout = Pick<
  DuelRuling,
  | "answer"
  | "originalAnswer"
  | "defender"
  | "claims"
  | "exchanges"
  | "mostUsefulChange"
  | "uncertain"
> & { critic: string; missingEvidence: string | null };

const stamps = {
  passed: "QUOTES CHECKED",
  mixed: "SOME QUOTES FAILED",
  failed: "QUOTES FAILED",
  unverified: "UNVERIFIED",
};

const stampOf = (citations: readonly CheckedCitation[]) => stamps[weighEvidence(citations)];

/** For the critic. It learns whether quotes were found, and never a path or a line of the project. */
export function critiquePacket(hearing: Hearing, bout: Bout): string {
  const blind = (words: string) => hearing.blind(bout.defender, words);
  const claims = liveClaims(bout.claims).map(({ id, claim, status, citations }) => ({
    id,
    claim: blind(claim),
    status: bout.exchanges.length > 0 ? status : undefined,
    evidence: stampOf(citations),
  }));
  return joinPackets(history(hearing, bout), packet("Claims", claims));
}

export function defencePacket(hearing: Hearing, bout: Bout, objections: Objection[]): string {
  const claims = liveClaims(bout.claims).map(({ id, claim, status, citations }) => ({
    id,
    claim,
    status,
    ...relayEvidence(citations),
    evidence: stampOf(citations),
  }));
  const raised = objections.map((objection) => relayObjection(hearing, bout, objection));
  return joinPackets(
    history(hearing, bout),
    packet("Claims", claims),
    packet("Objections to answer now", raised),
  );
}

/** Every answer, objection and response in order. It ends with the latest answer. */
function history(hearing: Hearing, bout: Bout): string {
  const { originalAnswer, exchanges, defender } = bout;
  const blind = (words: string) => hearing.blind(defender, words);
  const answerAfter = (round: number, answer: string) => {
    const earlier = round === 0 ? "The first answer" : `The answer after exchange ${round}`;
    const title = round === exchanges.length ? "The answer as it stands" : earlier;
    return packet(title, [{ answer: blind(answer) }]);
  };
  const exchanged = exchanges.flatMap(({ objections, answer }, index) => {
    const lines = objections.map((objection) => ({
      ...relayObjection(hearing, bout, objection),
      response: objection.response && {
        move: objection.response.move,
        reason: blind(objection.response.reason),
        evidence: stampOf(objection.response.citations),
      },
    }));
    return [packet(`Exchange ${index + 1}`, lines), answerAfter(index + 1, answer)];
  });
  return joinPackets(answerAfter(0, originalAnswer), ...exchanged);
}

function relayObjection(hearing: Hearing, { critic }: Bout, raised: Objection) {
  const { id, objection, against, material, settledBy } = raised;
  const blind = (words: string) => hearing.blind(critic, words);
  return {
    id,
    claim: blind(objection),
    against,
    material,
    settledBy: settledBy && blind(settledBy),
  };
}
