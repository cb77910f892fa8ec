import { detectSeats } from "../config/detect-seats.ts";
import type { DefaultSeats } from "../protocols/declaration.ts";
import { missingForSeat } from "../seats/kinds.ts";
import type { SeatSpec } from "../seats/spec.ts";
import { TribunalError } from "../system/error.ts";
import { shellWord } from "../system/shell-word.ts";
import { cannotSit } from "./consent.ts";
import { type Surroundings, specsFor } from "./seating.ts";

/** The seats that anyone has. */
export const CHAT_SEATS = ["manual:chatgpt", "manual:claude", "manual:gemini"];

/** Says which of the user's own seats could sit instead. None is seated until they name it. */
export async function refuseMissingDefaults(
  seats: readonly SeatSpec[],
  { flags, withoutKey }: DefaultSeats,
  around: Surroundings,
): Promise<void> {
  const failures = await Promise.all(
    seats.map((spec, at) => (flags[at] ? missingForSeat(spec, around.env) : undefined)),
  );
  const missing = seats.flatMap((spec, at) => (failures[at] ? { spec, ...failures[at] } : []));
  if (missing.length === 0) return;

  const own = await usableSeats(around);
  const families = new Set(seats.filter((_, at) => !failures[at]).map(({ family }) => family));
  const added = seats.flatMap((spec, at) => {
    const standIn = (failures[at] && own.find(({ family }) => !families.has(family))) || spec;
    families.add(standIn.family);
    return flags[at] ? [flags[at], standIn.name] : [];
  });

  const errors = missing.map((failure) => cannotSit(failure.spec, failure));
  const next = [
    ...errors.map((error) => error.next),
    missing.some(({ kind, spec }) => kind === "auth" && spec.kind === "api") && withoutKey,
    `To use seats that you have, add ${added.map(shellWord).join(" ")}`,
  ];
  const problem = `${errors.map(({ message }) => message).join("\n")} Nothing was sent.`;
  throw new TribunalError("seats", problem, next.filter(Boolean).join("\n"), { flags: added });
}

async function usableSeats(around: Surroundings): Promise<SeatSpec[]> {
  const { defaultSeats = [], seats } = around.config;
  const detected = detectSeats({ ...around, useApiKeys: true }).seats.map(({ name }) => name);
  const names = new Set([...defaultSeats, ...detected, ...Object.keys(seats), ...CHAT_SEATS]);
  const usable = [...names].map(async (name) => {
    try {
      const [spec] = specsFor([name], around);
      return spec && !(await missingForSeat(spec, around.env)) ? [spec] : [];
    } catch (error) {
      if (error instanceof TribunalError) return [];
      throw error;
    }
  });
  return (await Promise.all(usable)).flat();
}
