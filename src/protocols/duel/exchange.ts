import type { Hearing } from "../../hearing/hearing.ts";
import { packet } from "../../hearing/relay.ts";
import type { SeatSpec } from "../../seats/spec.ts";
import { withCheckedCitations } from "../examination/check-citations.ts";
import {
  ClaimsAnswer,
  critiqueAnswer,
  DraftAnswer,
  defenceAnswer,
  defenceFault,
} from "./answers.ts";
import { addClaims, liveClaims, updateClaim } from "./claims.ts";
import { type Bout, critiquePacket, defencePacket } from "./packets.ts";
import { pastedCritique } from "./pasted-critique.ts";
import { critiqueTask, DEFENCE, DRAFT, LIST_CLAIMS } from "./prompts.ts";
import type { Exchange } from "./verdict.ts";

export function sidesOf({ seats }: Hearing) {
  const [defender, critic] = seats as [SeatSpec, SeatSpec];
  return { defender, critic };
}

/** The defender drafts an answer, unless one is given, and lists its claims. */
export async function openBout(hearing: Hearing, given: string | null): Promise<Bout> {
  const { defender, critic } = sidesOf(hearing);
  const seat = defender.name;
  const { answer, claims } = await firstAnswer(hearing, seat, given);
  return {
    defender: seat,
    critic: critic.name,
    originalAnswer: answer,
    answer,
    claims: addClaims([], await withCheckedCitations(hearing, claims), {
      round: 0,
      defender: seat,
    }),
    exchanges: [],
    mostUsefulChange: null,
    uncertain: [],
    missingEvidence: null,
  };
}

async function firstAnswer(hearing: Hearing, seat: string, answer: string | null) {
  if (answer === null)
    return hearing.ask({ seat, step: "draft", task: DRAFT, schema: DraftAnswer });
  const material = packet("The answer", [{ answer }]);
  const question = { seat, step: "claims", task: LIST_CLAIMS, material, schema: ClaimsAnswer };
  return { answer, ...(await hearing.ask(question)) };
}

/** A critique and its defence. A critique with no objection leaves nothing to answer. */
export async function holdExchange(hearing: Hearing, bout: Bout): Promise<Bout> {
  const raised = await critique(hearing, bout);
  if (raised.objections.length > 0) return defend(hearing, bout, raised);
  return { ...bout, exchanges: [...bout.exchanges, raised] };
}

async function critique(hearing: Hearing, bout: Bout): Promise<Exchange> {
  const round = bout.exchanges.length + 1;
  const live = liveClaims(bout.claims).map(({ id }) => id);
  const isPasted = sidesOf(hearing).critic.kind === "manual";
  const { assessment, objections } = await hearing.ask({
    seat: bout.critic,
    step: "critique",
    label: `round-${round}-critique`,
    task: critiqueTask(round),
    material: critiquePacket(hearing, bout),
    schema: critiqueAnswer(live),
    // From a model, prose is a refusal or a failure, and never a critique.
    fromProse: (text) => (isPasted ? pastedCritique(text, live) : undefined),
    reads: false,
    once: true,
  });
  const earlier = bout.exchanges.flatMap((exchange) => exchange.objections).length;
  return {
    assessment,
    objections: objections.map((o, at) => ({ id: `O${earlier + at + 1}`, ...o, response: null })),
    answer: bout.answer,
  };
}

async function defend(hearing: Hearing, bout: Bout, raised: Exchange): Promise<Bout> {
  const turn = { round: bout.exchanges.length + 1, defender: bout.defender, critic: bout.critic };
  const live = liveClaims(bout.claims).map(({ id }) => id);
  const open = raised.objections.map(({ id }) => id);
  const defence = await hearing.ask({
    seat: bout.defender,
    step: "defence",
    label: `round-${turn.round}-defence`,
    task: DEFENCE,
    material: defencePacket(hearing, bout, raised.objections),
    schema: defenceAnswer(open, live),
    fault: (given) => defenceFault(given, raised.objections, live),
  });

  const responses = await withCheckedCitations(hearing, defence.responses);
  const objections = raised.objections.map((objection) => {
    const found = responses.find(({ id }) => id === objection.id);
    if (!found) return objection;
    const { id: _, ...response } = found;
    return { ...objection, response };
  });
  const updates = await withCheckedCitations(hearing, defence.claims);
  const claims = bout.claims.map((claim) => {
    const update = updates.find(({ id }) => id === claim.id);
    return update ? updateClaim(claim, update, objections, turn) : claim;
  });
  const { answer, uncertain, missingEvidence } = defence;
  return {
    ...bout,
    answer,
    claims: addClaims(claims, await withCheckedCitations(hearing, defence.newClaims), turn),
    exchanges: [...bout.exchanges, { ...raised, objections, answer }],
    mostUsefulChange: defence.mostUsefulChange ?? bout.mostUsefulChange,
    uncertain,
    missingEvidence,
  };
}
