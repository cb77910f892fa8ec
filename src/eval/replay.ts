import { z } from "zod";
import { UNDECIDED } from "../ledger/positions.ts";
import { normalFamily } from "../seats/family.ts";
import type { Seat, SeatRequest } from "../seats/seat.ts";
import { TribunalError } from "../system/error.ts";
import { suggest } from "../system/suggest.ts";
import { isSamePosition, type KnownCase, onLine } from "./cases.ts";
import type { CaseResult } from "./evaluation.ts";

/** The named models' recorded answers to a case, as seats. */
export function replaySeats(known: KnownCase, names: readonly string[]): Seat[] {
  const { line, options = [] } = known;
  const recorded = new Map(Object.entries(known.recorded ?? {}));
  const refusal = (problem: string, next: string) =>
    onLine(line, new TribunalError("input", problem, next));

  return names.map((name) => {
    const answer = recorded.get(name);
    if (!answer) {
      const next =
        recorded.size > 0 ? suggest(name, [...recorded.keys()]) : "Use live seats, with --seat.";
      throw refusal(`It has no recorded answer of "${name}".`, next);
    }
    const position = answer.position ?? UNDECIDED;
    if (options.length > 0 && ![...options, UNDECIDED].some((o) => isSamePosition(o, position))) {
      const problem = `The position of ${name}, "${position}", is none of its options.`;
      throw refusal(problem, "Add it to them, or make it null.");
    }
    return {
      name,
      family: normalFamily(answer.family),
      ask: async (request) => ({ kind: "answer", text: JSON.stringify(hold(position, request)) }),
    };
  });
}

/**
 * A model with a null position gave no answer, which is not to abstain. A live run would pause
 * there, since a panel never shrinks, so what the other seats agreed on is no verdict.
 */
export function asReplayed(result: CaseResult, { recorded = {} }: KnownCase): CaseResult {
  const isWhole = result.seats.every(({ name }) => recorded[name]?.position !== null);
  return { ...result, position: isWhole ? result.position : null, record: null };
}

/** Only a first answer was recorded. So the seat keeps it, and gives way to nothing. */
function hold(position: string, { step, schema }: SeatRequest): object {
  if (step === "clerk") return { same: [], conflicts: [], unsupported: [] };

  const claim = `The recorded answer is ${position}`;
  const stance = { position, recommendation: claim };
  if (step === "position") {
    const traits = { basis: "assumption", confidence: 0.5, falsifier: "Run it.", decisive: true };
    return { ...stance, claims: position === UNDECIDED ? [] : [{ claim, ...traits }] };
  }
  const reason = "It differs from the recorded answer.";
  const responses = idsToAnswer(schema).map((id) => ({ id, move: "attack", reason }));
  return { ...stance, responses, revisions: [] };
}

const withField = <Field extends z.ZodRawShape>(field: Field) =>
  z.object({ properties: z.object(field) });

const Ids = z.object({ enum: z.array(z.string()) });
const Responses = withField({ responses: z.object({ items: withField({ id: Ids }) }) });

/** From the schema, since a case's own text could pass for a relayed claim in the prompt. */
function idsToAnswer(schema: SeatRequest["schema"]): string[] {
  return Responses.safeParse(schema).data?.properties.responses.items.properties.id.enum ?? [];
}
