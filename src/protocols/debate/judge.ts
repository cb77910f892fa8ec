import { z } from "zod";
import { listOfEach, listOver, Words } from "../../hearing/answer-schema.ts";
import type { Hearing } from "../../hearing/hearing.ts";
import { joinPackets } from "../../hearing/relay.ts";
import { canRepeat, Details, type Item, isGrounded, isInPlay, ofKind } from "./item.ts";
import type { Judging, Mode, Rubric } from "./mode.ts";
import { JUDGE, JUDGE_RULES } from "./prompts.ts";
import { aliasesOf, idBehind, packetOf } from "./relay-items.ts";
import type { Debater, Judgement } from "./verdict.ts";

type Sitting = Pick<Judgement, "seat" | "first">;
type Answer = Record<string, unknown>;

/** Has the debate marked, blind. All judgements are asked for at once, and none does a sum. */
export async function judge(
  hearing: Hearing,
  mode: Mode,
  debaters: readonly Debater[],
  items: readonly Item[],
): Promise<Judgement[]> {
  const { judging } = mode;
  const kinds = Object.values(judging.rubrics).map(({ kind }) => kind);
  if (!ofKind(items, ...kinds).some(isGrounded)) return [];

  const sittings = sittingsFor(hearing, mode, debaters);
  const answers = await hearing.askAll(
    sittings.map((sitting) => {
      const parts = partsFor(hearing, mode, sitting, items.filter(isInPlay));
      const shown = parts.flatMap(([, part]) => part);
      return {
        seat: sitting.seat,
        step: "judge",
        label: sitting.first ? `judge-${sitting.first}-first` : "judge",
        task: [JUDGE, judging.task, JUDGE_RULES].join("\n\n"),
        material: joinPackets(
          mode.exhibits ?? "",
          ...parts.map(([title, part]) => packetOf(hearing, items, title, part)),
        ),
        schema: schemaOf(judging, shown),
        fault: (answer: Answer) => findUnmarked(judging, shown, answer),
      };
    }),
  );
  return sittings.map((sitting, index) => ({
    ...sitting,
    ...readJudgement(judging, items, answers[index] ?? {}),
  }));
}

/**
 * Where the debaters must judge, each side has one voice and reads its own case first. A taste for
 * the first and a taste for one's own words then show in the same way: the result flips.
 */
function sittingsFor(hearing: Hearing, mode: Mode, debaters: readonly Debater[]): Sitting[] {
  const { judge: appointed } = hearing.roles;
  if (!mode.hasWinner) {
    const seats = appointed ? [appointed.name] : debaters.map(({ seat }) => seat);
    return seats.map((seat) => ({ seat, first: null }));
  }
  return Object.keys(mode.roles).map((first) => ({
    seat: appointed?.name ?? debaters.find(({ role }) => role === first)?.seat ?? "",
    first,
  }));
}

/** The items by round and side. One order is the other backwards, within each round. */
function partsFor(hearing: Hearing, mode: Mode, { seat, first }: Sitting, items: readonly Item[]) {
  const sides = Object.keys(mode.roles);
  const shuffled = hearing.shuffle(first ? "judge" : `judge/${seat}`, items);
  if (first && first !== sides[0]) for (const list of [sides, shuffled]) list.reverse();

  return [...new Set(items.map(({ round }) => round))].flatMap((round): [string, Item[]][] => {
    const said = shuffled.filter((item) => item.round === round);
    if (!first) return [[`Round ${round}`, said]];
    return sides.map((side) => [
      `Round ${round}, the side "${side}"`,
      said.filter(({ role }) => role === side),
    ]);
  });
}

const OutOfTen = z.number().int().min(0).max(10);

function schemaOf({ rubrics }: Judging, shown: readonly Item[]) {
  const everyId = aliasesOf(shown);
  const listOf = ({ kind, marks, ratings, remark }: Rubric): z.ZodType =>
    listOfEach(aliasesOf(ofKind(shown, kind)), (id) =>
      z.object({
        id,
        ...(remark && { remark: Words, restsOn: listOver(everyId, (other) => other) }),
        ...Object.fromEntries(
          marks.map((mark) => [mark, mark === "severity" ? Details.shape.severity : OutOfTen]),
        ),
        ...(ratings && { rating: z.enum(ratings) }),
      }),
    );
  const lists = Object.entries(rubrics).map(([name, rubric]) => [name, listOf(rubric)] as const);
  const same = listOver(aliasesOf(shown.filter(canRepeat)), (id) => z.array(id));
  return z.object({ ...Object.fromEntries(lists), same });
}

/** A list of any rubric, as it stands in an answer that fits its schema. */
const Entries = z.array(
  z
    .object({
      id: z.string(),
      rating: z.string().optional(),
      remark: z.string().optional(),
      restsOn: z.array(z.string()).optional(),
    })
    .catchall(z.number()),
);

/** An item that the judge passed over would lose for no reason. */
function findUnmarked({ rubrics }: Judging, shown: readonly Item[], answer: Answer) {
  for (const [name, { kind }] of Object.entries(rubrics)) {
    const marked = Entries.parse(answer[name]).map(({ id }) => id);
    const owed = aliasesOf(ofKind(shown, kind).filter(isGrounded));
    const missing = owed.filter((id) => !marked.includes(id));
    if (missing.length > 0) return `\`${name}\` has no entry for ${missing.join(", ")}.`;
  }
  return undefined;
}

function readJudgement({ rubrics }: Judging, items: readonly Item[], answer: Answer) {
  const idOf = (alias: string) => idBehind(items, alias);
  const grounded = aliasesOf(items.filter(isGrounded));
  const scores = Object.entries(rubrics).flatMap(([name, rubric]) =>
    Entries.parse(answer[name])
      .filter(({ id }, at, all) => all.findIndex((entry) => entry.id === id) === at)
      .filter(({ id }) => grounded.includes(id))
      .map(({ id, rating, remark, restsOn = [], ...marks }) => ({
        id: idOf(id),
        marks,
        score: rubric.score(marks),
        ...(rating && { rating }),
        ...(remark && { remark, restsOn: [...new Set([id, ...restsOn])].map(idOf) }),
      })),
  );
  const same = z.array(z.array(z.string())).parse(answer.same);
  return { scores, same: same.map((group) => group.map(idOf)) };
}
