import type { Config } from "../../config/config.ts";
import type { Preparation } from "../../runs/draft-case.ts";
import type { ConveneOptions } from "../../runs/options.ts";
import { badNumber } from "../../runs/settings.ts";
import type { Seat } from "../../seats/seat.ts";

/** What a debate and a tiebreak both take. */
export interface JudgedOptions extends ConveneOptions {
  /** The config's `rounds` by default, which is 2. */
  rounds?: number;
  /** By default a third seat, where seats are chosen for you; else the debaters in fresh calls. */
  judge?: string | Seat;
}

const MOST_ROUNDS = 10;

export function roundsOf(given: JudgedOptions, config: Config): number {
  const { rounds = config.rounds } = given;
  if (Number.isInteger(rounds) && rounds >= 1 && rounds <= MOST_ROUNDS) return rounds;
  const name = given.rounds === undefined ? "The config's rounds" : "--rounds";
  throw badNumber(name, rounds, `a whole number from 1 to ${MOST_ROUNDS}`);
}

/** Up to `most` debaters, and a judge. Of default seats that are too many, the next one judges. */
export function seatDebaters(
  { seats = [], judge }: JudgedOptions,
  { defaultSeats = [] }: Config,
  most: number,
): Pick<Preparation<"debate">, "seats" | "bench" | "roles" | "spareRole"> {
  const bench = { least: 2, most };
  if (seats.length > 0 || defaultSeats.length <= most) {
    return { bench, roles: { judge }, spareRole: "judge" };
  }
  const free = defaultSeats.filter((name) => name !== judge);
  return { bench, seats: free.slice(0, most), roles: { judge: judge ?? free[most] } };
}
