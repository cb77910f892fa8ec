import { detectSeats } from "../config/detect-seats.ts";
import type { SeatChoice } from "../options/kinds.ts";
import { missingForSeat } from "../seats/open-seat.ts";
import type { SeatSpec } from "../seats/spec.ts";
import { TribunalError } from "../system/error.ts";
import { type Surroundings, specsFor } from "./seating.ts";

/** The seats that anyone has. */
export const CHAT_SEATS = ["manual:chatgpt", "manual:claude", "manual:gemini"];

/**
 * The same seats, with one of the user's own in place of each that is `lacking`, and each of
 * another family. They are only ever suggested: nothing is seated that the user did not name.
 */
export async function withStandIns(
  seats: readonly SeatChoice[],
  lacking: readonly SeatChoice[],
  around: Surroundings,
): Promise<string[]> {
  const specs = specsFor(seats, around);
  const isKept = (at: number) => !lacking.some((seat) => seat === seats[at]);
  const families = new Set(specs.filter((_, at) => isKept(at)).map(({ family }) => family));
  const own = await usableSeats(around);
  return specs.map((spec, at) => {
    const standIn = isKept(at) ? spec : own.find(({ family }) => !families.has(family));
    families.add((standIn ?? spec).family);
    return (standIn ?? spec).name;
  });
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
