import type { Config } from "../config/config.ts";
import { detectSeats } from "../config/detect-seats.ts";
import { nameSeats } from "../config/name-seats.ts";
import { attempt } from "../run/attempt.ts";
import type { Seating } from "../run/case.ts";
import { writePrompt } from "../run/prompt.ts";
import { notePass, passedLately, smokeQuestion } from "../run/smoke-test.ts";
import { storeFolder } from "../run/store.ts";
import { openSeat } from "../seats/open-seat.ts";
import type { Seat, SeatFailure } from "../seats/seat.ts";
import type { SeatSpec } from "../seats/spec.ts";
import { TribunalError } from "../system/error.ts";

export type SeatChoice = string | Seat;

export interface Surroundings {
  config: Config;
  env: NodeJS.ProcessEnv;
  useApiKeys: boolean;
}

export interface Bench {
  least: number;
  most: number;
}

export function specsFor(
  choices: readonly SeatChoice[],
  around: Surroundings,
  taken: string[] = [],
) {
  const specs: SeatSpec[] = [];
  for (const choice of choices) {
    const names = [...taken, ...specs.map(({ name }) => name)];
    if (typeof choice === "string") {
      specs.push(...nameSeats([choice], around, names));
    } else if (names.includes(choice.name)) {
      throw new TribunalError("seats", `Two seats are named ${choice.name}.`, "Rename one.");
    } else {
      specs.push({ kind: "custom", name: choice.name, family: choice.family, model: choice.model });
    }
  }
  return specs;
}

/** Adds the offices. One may go to a seat that also argues. */
export function withRoles(
  sitting: readonly SeatSpec[],
  offices: Readonly<Record<string, SeatChoice | undefined>>,
  around: Surroundings,
): Seating {
  const specs = [...sitting];
  const roles: Seating["roles"] = {};
  for (const [role, choice] of Object.entries(offices)) {
    if (choice === undefined) continue;
    const name = typeof choice === "string" ? choice : choice.name;
    const seated = specs.find((spec) => spec.name === name);
    const added = seated ? [] : specsFor([choice], around);
    specs.push(...added);
    roles[role] = added[0]?.name ?? name;
  }
  return { specs, sitting: sitting.map(({ name }) => name), roles };
}

export function checkBench(
  sitting: readonly SeatSpec[],
  bench: Bench,
  allowSameFamily = false,
): void {
  const { least, most } = bench;
  const names = sitting.map(({ name }) => name).join(", ");
  if (sitting.length < least || sitting.length > most) {
    const wanted = least === most ? `exactly ${least}` : `${least} to ${most}`;
    const problem = `This takes ${wanted} seats, and would have ${sitting.length}${names && ` (${names})`}.`;
    const next =
      sitting.length < least ? "Seat another: --seat, or --replace on resume." : "Name fewer.";
    throw new TribunalError(sitting.length < least ? "seats" : "limit", problem, next);
  }
  if (isOneFamily(sitting) && !allowSameFamily) {
    throw new TribunalError(
      "seats",
      `${names} are all of one family, ${sitting[0]?.family}, and would share their mistakes.`,
      "Seat a model of another family, or pass --allow-same-family.",
    );
  }
}

export const isOneFamily = (sitting: readonly SeatSpec[]) =>
  sitting.length > 1 && new Set(sitting.map(({ family }) => family)).size === 1;

interface Search {
  most: number;
  /** Without it, installed is taken for usable. */
  test?: { timeoutSeconds: number; signal?: AbortSignal; onNote(text: string): void };
}

/** Takes seats of different families that pass the smoke test, and says which it left out. */
export async function chooseSeats(around: Surroundings, { most, test }: Search) {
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
      batch.map((spec) => test && trySeat(spec, around.env, test)),
    );
    test?.signal?.throwIfAborted();
    for (const [index, spec] of batch.entries()) {
      const failure = failures[index];
      if (failure) notes.push(`${spec.name} was left out (${failure.kind}): ${failure.message}`);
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

/** The smoke test, outside a run. Nothing, if the seat passes it or lately did. */
async function trySeat(
  spec: SeatSpec,
  env: NodeJS.ProcessEnv,
  { onNote, ...conditions }: NonNullable<Search["test"]>,
): Promise<SeatFailure | undefined> {
  const store = storeFolder(env);
  if (spec.kind === "manual" || spec.kind === "custom" || passedLately(store, spec))
    return undefined;
  onNote(`Asking ${spec.name} a sum, to see that it works. Nothing of yours is sent.`);
  const question = smokeQuestion(spec.name);
  const prompt = writePrompt(question, { brief: "", files: [] });
  const result = await attempt(await openSeat(spec, env), question, prompt, conditions);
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
