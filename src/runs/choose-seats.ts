import { setTimeout as sleep } from "node:timers/promises";
import { detectSeats } from "../config/detect-seats.ts";
import { attempt } from "../hearing/attempt.ts";
import { writePrompt } from "../hearing/prompt.ts";
import { notePass, passedLately, smokeQuestion } from "../hearing/smoke-test.ts";
import { storeFolder } from "../hearing/store.ts";

import { canOpen, missingForSeat, openSeat } from "../seats/kinds.ts";
import type { SeatFailure } from "../seats/seat.ts";
import type { SeatSpec } from "../seats/spec.ts";
import { TribunalError } from "../system/error.ts";
import type { Surroundings } from "./seating.ts";

interface Search {
  most: number;
  /** Under `--max-cost` an API seat is tested within the run, where what it costs is counted. */
  isCapped?: boolean;
  /** Without it, a seat that lacks nothing is taken for usable. */
  test?: { timeoutSeconds: number; signal?: AbortSignal; onNote(text: string): void };
}

/** Takes seats of different families that pass the smoke test, and says which it left out. */
export async function chooseSeats(around: Surroundings, { most, test, isCapped }: Search) {
  const detected = detectSeats(around);
  const notes = detected.leftOut.map(({ name, why }) => `${name} was left out: ${why}`);
  const chosen: SeatSpec[] = [];
  let candidates = detected.seats;

  while (chosen.length < most) {
    const families = chosen.map(({ family }) => family);
    const batch = candidates
      .filter((spec, index) => candidates.findIndex((c) => c.family === spec.family) === index)
      .filter(({ family }) => !families.includes(family))
      .slice(0, most - chosen.length);
    if (batch.length === 0) break;
    candidates = candidates.filter((spec) => !batch.includes(spec));

    const failures = await Promise.all(
      batch.map(async (spec) => {
        const missing = await missingForSeat(spec, around.env, test?.signal);
        if (missing || !test || (isCapped && spec.kind === "api")) return missing;
        return trySeat(spec, around.env, test);
      }),
    );
    test?.signal?.throwIfAborted();
    for (const [index, spec] of batch.entries()) {
      const failure = failures[index];
      if (failure) notes.push(leftOut(spec, failure));
      else chosen.push(spec);
    }
  }
  for (const { name, family } of candidates) {
    const isDouble = chosen.some((spec) => spec.family === family);
    notes.push(
      `${name} was left out: ${isDouble ? `${family} has a seat.` : "the seats are full."}`,
    );
  }
  if (chosen.length < 2) throw tooFewSeats(chosen, notes);
  return { chosen, notes };
}

function leftOut({ name }: SeatSpec, { kind, message, next = "" }: SeatFailure): string {
  return `${name} was left out (${kind}): ${message} ${next}`.trim();
}

/** The smoke test, outside a run. Nothing, if the seat passes it or lately did. */
async function trySeat(
  spec: SeatSpec,
  env: NodeJS.ProcessEnv,
  { onNote, ...conditions }: NonNullable<Search["test"]>,
): Promise<SeatFailure | undefined> {
  const store = storeFolder(env);
  if (!canOpen(spec) || passedLately(store, spec)) return undefined;
  onNote(`Asking ${spec.name} a sum, to see that it works. Nothing of yours is sent.`);
  const question = smokeQuestion(spec);
  const prompt = writePrompt(question, { brief: "", files: [] });
  const seat = await openSeat(spec, env);
  let result = await attempt(seat, question, prompt, conditions);
  if (result.kind !== "answer" && result.retryAfterMs !== undefined) {
    await sleep(result.retryAfterMs, undefined, { signal: conditions.signal });
    result = await attempt(seat, question, prompt, conditions);
  }
  if (result.kind !== "answer") return result;
  notePass(store, spec);
  return undefined;
}

function tooFewSeats(chosen: readonly SeatSpec[], notes: readonly string[]): TribunalError {
  const found = chosen[0] ? `only ${chosen[0].name} is usable` : "none is usable";
  const failed = notes.filter((note) => note.includes("left out ("));
  return new TribunalError(
    "seats",
    [`Tribunal needs two seats of different families, and ${found}.`, ...failed].join("\n"),
    [
      "Get two in any of these ways:",
      "  CLIs      npm install -g @openai/codex @anthropic-ai/claude-code, and log in",
      "  API keys  --seat openai:MODEL --seat anthropic:MODEL",
      "  Pasting   --seat manual:chatgpt --seat manual:claude",
      "`tribunal doctor` shows what is missing. `tribunal demo` needs no seat.",
    ].join("\n"),
  );
}
