import type { Request } from "../../options/common.ts";
import { TribunalError } from "../../system/error.ts";
import type { Preparation } from "../declaration.ts";
import type { judgedOptions } from "./declaration.ts";

type JudgedRequest = Request<typeof judgedOptions>;

const MOST_ROUNDS = 10;

/** Checked only where it is used, so that a config's number stops no other protocol. */
export function roundsOf({ rounds, given }: JudgedRequest): number {
  if (rounds <= MOST_ROUNDS) return rounds;
  const name = given.rounds === undefined ? "The config's rounds" : "--rounds";
  const next = `Give a whole number from 1 to ${MOST_ROUNDS}.`;
  throw new TribunalError("usage", `${name} cannot be ${rounds}.`, next);
}

/** Up to `most` debaters, and a judge. Of default seats that are too many, the next one judges. */
export function seatDebaters(
  { seats = [], defaultSeats = [], judge }: JudgedRequest,
  most: number,
): Pick<Preparation, "seats" | "bench" | "roles" | "spareRole"> {
  const bench = { least: 2, most };
  if (seats.length > 0 || defaultSeats.length <= most) {
    return { bench, roles: { judge }, spareRole: "judge" };
  }
  const free = defaultSeats.filter((name) => name !== judge);
  return { bench, seats: free.slice(0, most), roles: { judge: judge ?? free[most] } };
}
