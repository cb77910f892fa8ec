import type { Config } from "../config/config.ts";
import { nameSeats } from "../config/name-seats.ts";
import type { Seating } from "../hearing/case.ts";
import type { SeatChoice } from "../options/kinds.ts";
import type { SeatSpec } from "../seats/spec.ts";
import { TribunalError } from "../system/error.ts";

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
      sitting.length < least
        ? "Seat another: with --seat at the start, or with --replace on resume."
        : "Name fewer.";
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
