import { z } from "zod";
import { oneOf, Words } from "../../hearing/answer-schema.ts";
import type { Hearing } from "../../hearing/hearing.ts";
import { type Draft, emptyLedger, enterClaims, type Ledger } from "../../ledger/ledger.ts";
import { nameOfPosition, spellingOf, takeStance, UNDECIDED } from "../../ledger/positions.ts";
import { ClaimAnswer } from "../examination/answers.ts";
import { withCheckedCitations } from "../examination/check-citations.ts";
import { type Matter, optionFor } from "./matter.ts";
import { NO_DECISIVE_CLAIM, positionTask } from "./prompts.ts";

/** A position and a recommendation. An option that a seat names gets the brief's own words. */
export function stanceFields(matter: Matter) {
  const asSpelled = (given: unknown) => optionFor(matter, String(given)) ?? given;
  const allowed = matter.isClosed ? z.enum([...new Set([...matter.options, UNDECIDED])]) : Words;
  return { position: z.preprocess(asSpelled, allowed), recommendation: Words };
}

const openingFields = (matter: Matter) => ({
  ...stanceFields(matter),
  proposes: z.boolean().nullable().default(null),
  claims: z.array(ClaimAnswer),
});

/** A seat's first answer on one matter. */
type Opening = z.infer<z.ZodObject<ReturnType<typeof openingFields>>>;

export async function checkClaims(
  hearing: Hearing,
  claims: readonly ClaimAnswer[],
  position: string,
): Promise<Draft[]> {
  return (await withCheckedCitations(hearing, claims)).map((claim) => ({ ...claim, position }));
}

/**
 * Round 0: every seat gets the same bytes, and answers every matter in one call. One that gives a
 * position with no decisive claim is asked once more. Each matter gets a ledger of its own.
 */
export async function takePositions(
  hearing: Hearing,
  matters: readonly Matter[],
  cap: number,
): Promise<{ matter: Matter; ledger: Ledger }[]> {
  const task = positionTask(matters, cap, await hearing.machine());
  const seats = hearing.seats.map(({ name }) => name);
  const first = await askOpenings(hearing, matters, seats, { task });

  const unfounded = seats.filter((_, at) => first[at]?.some(lacksDecisiveClaim));
  for (const seat of unfounded) {
    const message = `${seat} was left with no decisive claim, and was asked once more.`;
    hearing.deviate({ kind: "asked-again", seat, message });
  }
  const again = { label: "position-again", task: `${task}\n\n${NO_DECISIVE_CLAIM}` };
  const second = await askOpenings(hearing, matters, unfounded, again);

  const opened = [];
  for (const [index, matter] of matters.entries()) {
    let ledger = emptyLedger(hearing.seats, matter.id ? `${matter.id}.` : "");
    for (const [at, seat] of seats.entries()) {
      const given = [second[unfounded.indexOf(seat)], first[at]].flatMap((a) => a?.[index] ?? []);
      ledger = await enterOpenings(hearing, ledger, { seat, cap }, given);
    }
    opened.push({ matter, ledger });
  }
  return opened;
}

/** For each of `seats`, its answers in the order of the matters. */
async function askOpenings(
  hearing: Hearing,
  matters: readonly Matter[],
  seats: readonly string[],
  wording: { task: string; label?: string },
): Promise<Opening[][]> {
  const asked = seats.map((seat) => ({ seat, step: "position", ...wording }));
  const [only] = matters;
  if (only && !only.id) {
    const schema = z.object(openingFields(only));
    const answers = await hearing.askAll(asked.map((question) => ({ ...question, schema })));
    return answers.map((answer) => [answer]);
  }

  const ids = matters.flatMap(({ id }) => id ?? []);
  const entry = z.object({ id: oneOf(ids), ...openingFields({ options: [], isClosed: false }) });
  const schema = z.object({ answers: z.array(entry).length(ids.length) });
  const fault = ({ answers }: z.infer<typeof schema>) =>
    new Set(answers.map(({ id }) => id)).size < ids.length
      ? `Answer each of ${ids.join(", ")} once.`
      : undefined;
  const replies = await hearing.askAll(asked.map((question) => ({ ...question, schema, fault })));
  return replies.map(({ answers }) =>
    matters.flatMap((matter) =>
      answers
        .filter(({ id }) => id === matter.id)
        .map((given) => ({
          ...given,
          position: optionFor(matter, given.position) ?? given.position,
        })),
    ),
  );
}

function lacksDecisiveClaim({ position, claims }: Opening): boolean {
  return spellingOf(position) !== UNDECIDED && !claims.some(({ decisive }) => decisive);
}

/** A second answer comes first, and adds to the other. A claim that it repeats is entered once. */
async function enterOpenings(
  hearing: Hearing,
  ledger: Ledger,
  { seat, cap }: { seat: string; cap: number },
  [latest, earlier]: readonly Opening[],
): Promise<Ledger> {
  if (!latest) return ledger;
  const { position, recommendation, proposes, claims } = latest;
  const stance = { seat, round: 0, position, recommendation };
  const next = takeStance(ledger, proposes === null ? stance : { ...stance, proposes });

  const drafts = await checkClaims(hearing, claims, nameOfPosition(next, position));
  if (earlier) {
    const kept = earlier.claims.filter((old) => !claims.some(({ claim }) => claim === old.claim));
    drafts.push(...(await checkClaims(hearing, kept, nameOfPosition(next, earlier.position))));
  }
  return enterClaims(next, { seat, round: 0, cap }, drafts);
}
