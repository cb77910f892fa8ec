import type { Brief } from "../../brief/brief.ts";
import type { Hearing } from "../../hearing/hearing.ts";
import { joinPackets, packet } from "../../hearing/relay.ts";
import { proposalAnswer, revisionAnswer } from "./answers.ts";
import { PROPOSAL, REVISION } from "./prompts.ts";
import { enterReasons, type Member, reasonsFor, relayReasons, withdrawReasons } from "./reasons.ts";
import type { Candidate, Proposal, Reason } from "./verdict.ts";

interface Proposed {
  members: (Member & { proposal: Proposal })[];
  reasons: Reason[];
}

export interface Revised {
  candidates: Candidate[];
  reasons: Reason[];
}

/** Round 1: both members get the same bytes, and neither sees the other. */
export async function propose(hearing: Hearing, brief: Brief): Promise<Proposed> {
  const members = hearing.seats.map(({ name }, at): Member => ({ id: at ? "B" : "A", seat: name }));
  const asked = {
    step: "proposal",
    label: "round-1",
    task: PROPOSAL,
    schema: proposalAnswer(brief),
  };
  const answers = await hearing.askAll(members.map(({ seat }) => ({ seat, ...asked })));

  const proposed: Proposed = { members: [], reasons: [] };
  for (const [member, { reasons, ...proposal }] of paired(members, answers)) {
    proposed.members.push({ ...member, proposal });
    proposed.reasons = await enterReasons(
      hearing,
      proposed.reasons,
      { ...member, round: 1 },
      reasons,
    );
  }
  hearing.show(proposed.reasons);
  return proposed;
}

/** Round 2: each reads both proposals, and writes the candidate that will be ranked. */
export async function revise(hearing: Hearing, brief: Brief, proposed: Proposed): Promise<Revised> {
  const answers = await hearing.askAll(
    proposed.members.map(({ id, seat }) => ({
      seat,
      step: "revision",
      label: "round-2",
      task: REVISION,
      material: relayProposals(hearing, proposed, seat),
      schema: revisionAnswer(
        brief,
        reasonsFor(proposed.reasons, id).map((reason) => reason.id),
      ),
    })),
  );

  const candidates: Candidate[] = [];
  let { reasons } = proposed;
  for (const [member, answer] of paired(proposed.members, answers)) {
    const { withdrawn, newReasons, parts, ...revision } = answer;
    const numbered = parts.map((text, index) => ({ id: `${member.id}${index + 1}`, text }));
    candidates.push({ ...member, ...revision, parts: numbered });

    reasons = withdrawReasons(reasons, member.seat, withdrawn);
    const standing = reasonsFor(reasons, member.id).map(({ claim }) => claim);
    const added = newReasons.filter(({ claim }) => !standing.includes(claim));
    reasons = await enterReasons(hearing, reasons, { ...member, round: 2 }, added);
  }
  hearing.show(reasons);
  return { candidates, reasons };
}

function relayProposals(hearing: Hearing, { members, reasons }: Proposed, reader: string): string {
  const packets = members.map((member) => {
    const { id, seat, proposal } = member;
    const title = `Proposal ${id} (${seat === reader ? "yours" : "the other member's"})`;
    return packet(title, [
      { id, ...relayDecision(hearing, seat, proposal) },
      ...relayReasons(hearing, reasons, member),
    ]);
  });
  return joinPackets(...hearing.shuffle(`proposals/${reader}`, packets));
}

export function relayDecision(hearing: Hearing, author: string, proposal: Proposal) {
  const blind = (words: string) => hearing.blind(author, words);
  return {
    claim: blind(proposal.decision),
    tradeOffs: proposal.tradeOffs.map(blind),
    failureTest: blind(proposal.failureTest),
    unresolvedFacts: proposal.unresolvedFacts.map(blind),
  };
}

/** Each one who was asked, with its answer. */
export function paired<Asked, Answer>(asked: readonly Asked[], answers: readonly Answer[]) {
  return asked.map((one, index) => [one, answers[index] as Answer] as const);
}
