import { z } from "zod";
import type { Seat } from "../../seats/seat.ts";

/** A seat's answers by step. A step that is asked several times has a list, in order. */
export const StoredAnswers = z.record(z.string(), z.unknown());

const RelayedLine = z.looseObject({ id: z.string(), claim: z.string() });

/**
 * Replays stored answers. Ids are drawn anew in each run, so an answer names a claim as `=` and
 * the first of its words. What it says of a claim that was not relayed this time is left out.
 */
export function storedSeat(name: string, answers: z.infer<typeof StoredAnswers>): Seat {
  const asked = new Map<string, number>();
  return {
    name,
    family: `example-${name.replace("seat-", "")}`,
    async ask({ step, prompt }) {
      const stored = answers[step];
      const turn = asked.get(step) ?? 0;
      asked.set(step, turn + 1);
      const answer = Array.isArray(stored) ? (stored[turn] ?? stored.at(-1)) : stored;
      if (answer === undefined) {
        const next = "Your edits took the demo where its stored answers do not go. Use real seats.";
        return { kind: "empty", message: `No ${step} answer is stored for this seat.`, next };
      }
      const relayed = prompt
        .split("\n")
        .filter((line) => line.startsWith('{"id":'))
        .flatMap((line) => RelayedLine.safeParse(JSON.parse(line)).data ?? []);
      const idOf = (words: string) => relayed.find(({ claim }) => claim.startsWith(words))?.id;
      return { kind: "answer", text: JSON.stringify(withIds(answer, idOf)) };
    },
  };
}

function withIds(value: unknown, idOf: (words: string) => string | undefined): unknown {
  if (typeof value === "string") return value.startsWith("=") ? idOf(value.slice(1)) : value;
  if (Array.isArray(value)) {
    return value.map((item) => withIds(item, idOf)).filter((item) => item !== undefined);
  }
  if (typeof value !== "object" || value === null) return value;
  const fields = Object.entries(value).map(([key, item]) => [key, withIds(item, idOf)] as const);
  return fields.some(([, item]) => item === undefined) ? undefined : Object.fromEntries(fields);
}
