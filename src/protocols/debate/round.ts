import { z } from "zod";
import { Citations, listOver, Words } from "../../hearing/answer-schema.ts";
import type { Hearing } from "../../hearing/hearing.ts";
import { joinPackets } from "../../hearing/relay.ts";
import { weighEvidence } from "../../ledger/citation.ts";
import { claimId } from "../../ledger/ledger.ts";
import { withCheckedCitations } from "../examination/check-citations.ts";
import { Details, type Item, isInPlay } from "./item.ts";
import type { Mode, Round, Slot } from "./mode.ts";
import { ITEMS, LATER_ROUND, RELAYED } from "./prompts.ts";
import { aliasesOf, assignAliases, idBehind, packetOf } from "./relay-items.ts";
import { withResponses } from "./responses.ts";
import type { Debater } from "./verdict.ts";

interface Stage {
  debaters: readonly Debater[];
  /** All that was said before. */
  items: readonly Item[];
  round: number;
}

/** What one debater is shown. */
interface Docket {
  own: Item[];
  toAnswer: Item[];
  context: Item[];
}

/** All that is said by the end of one more round. Nothing, if nobody has anything to answer. */
export async function holdRound(
  hearing: Hearing,
  mode: Mode,
  stage: Stage,
): Promise<Item[] | undefined> {
  const { debaters, items, round } = stage;
  const plan = round === 1 ? mode.opening : mode.reply;
  const speakers = debaters
    .map((debater) => ({ ...debater, docket: docketOf(hearing, mode, stage, debater) }))
    .filter(({ docket }) => round === 1 || plan.always || docket.toAnswer.length > 0);
  if (speakers.length === 0) return undefined;

  const guidance = [ITEMS, round > 1 && RELAYED, round > 2 && LATER_ROUND].filter(Boolean);
  const answers = await hearing.askAll(
    speakers.map(({ seat, role, docket }) => ({
      seat,
      step: plan.step,
      // A seat may get another role when one is dropped. What it said before is then no answer.
      label: `round-${round}-${role}`,
      task: [...(plan.roleless ? [] : [mode.roles[role]]), plan.task, ...guidance].join("\n\n"),
      material: joinPackets(
        mode.exhibits ?? "",
        packetOf(hearing, items, "What you said", docket.own),
        packetOf(hearing, items, plan.othersTitle ?? "For you to answer", docket.toAnswer),
        packetOf(hearing, items, "What else was said", docket.context),
      ),
      isOpening: round === 1,
      schema: schemaOf(plan, docket),
    })),
  );

  const all = [...items];
  for (const [index, speaker] of speakers.entries()) {
    const drafts = draftsIn(plan, answers[index] ?? {});
    for (const draft of await withCheckedCitations(hearing, drafts)) {
      all.push(enter({ ...stage, items: all }, speaker, draft));
    }
  }
  return withResponses(assignAliases(hearing, all, round));
}

function docketOf(hearing: Hearing, mode: Mode, stage: Stage, { seat, role }: Debater): Docket {
  const shown = hearing
    .shuffle(`round/${stage.round}/${seat}`, stage.items.filter(isInPlay))
    .toSorted((a, b) => a.round - b.round);
  const own = shown.filter(({ seats }) => seats.includes(seat));
  const others = shown.filter((item) => !own.includes(item));
  const toAnswer = others
    .filter((item) => item.round === stage.round - 1 && item.details.move !== "concede")
    .filter((item) => !mode.hasWinner || item.role !== role);
  return { own, toAnswer, context: others.filter((item) => !toAnswer.includes(item)) };
}

function schemaOf({ slots }: Round, { own, toAnswer, context }: Docket) {
  const shown = aliasesOf([...own, ...toAnswer, ...context]);
  const fieldOf = ({ details = [], single, answers, restsOn }: Slot): z.ZodType => {
    const item = {
      claim: Words,
      ...Object.fromEntries(details.map((name) => [name, Details.shape[name]])),
      ...(restsOn && { restsOn: listOver(shown, (id) => id).default([]) }),
      citations: Citations,
    };
    if (answers) return listOver(aliasesOf(toAnswer), (id) => z.object({ id, ...item }));
    return single ? z.object(item) : z.array(z.object(item));
  };
  const fields = Object.entries(slots).map(([name, slot]) => [name, fieldOf(slot)] as const);
  return z.object(Object.fromEntries(fields));
}

/** An item of any slot, as it stands in an answer that fits its schema. */
const Draft = Details.partial().extend({
  id: z.string().optional(),
  claim: z.string(),
  restsOn: z.array(z.string()).default([]),
  citations: Citations,
});

type Draft = z.infer<typeof Draft> & Pick<Item, "kind">;
type CheckedDraft = Omit<Draft, "citations"> & Pick<Item, "citations">;

function draftsIn({ slots }: Round, answer: Record<string, unknown>): Draft[] {
  return Object.entries(slots).flatMap(([name, { kind }]) =>
    [answer[name]].flat().map((item) => ({ kind, ...Draft.parse(item) })),
  );
}

function enter(
  { debaters, items, round }: Stage,
  { seat, role }: Debater,
  { kind, id: answers, claim, restsOn, citations, ...details }: CheckedDraft,
): Item {
  const place = debaters.findIndex((debater) => debater.seat === seat);
  return {
    id: claimId(place, items.filter(({ seats }) => seats.includes(seat)).length + 1),
    seats: [seat],
    claim,
    status: weighEvidence(citations) === "failed" ? "dropped" : "open",
    citations,
    round,
    moves: [],
    kind,
    role,
    details,
    ...(answers && { answers: idBehind(items, answers) }),
    restsOn: [...new Set(restsOn)].filter((a) => a !== answers).map((a) => idBehind(items, a)),
  };
}
