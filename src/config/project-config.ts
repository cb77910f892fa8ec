import { providers } from "../seats/api/providers.ts";
import { TribunalError } from "../system/error.ts";
import { type ConfigFile, configOptions, type SeatConfig } from "./schema.ts";
import { builtInNamed, lookUp, splitName } from "./seat-entry.ts";

const forbidden = {
  command: "start a command",
  env: "hand variables to a command",
  baseUrl: "set an address",
  apiKeyEnv: "choose a key",
  price: "say what a model costs",
  unconfined: "let a seat read your files",
} as const;

/**
 * Holds a project's own file to what a stranger may decide. It can lower the user's budgets but
 * not raise them, and anything that runs, redirects or bills is refused.
 */
export async function confine(
  project: ConfigFile,
  path: string,
  user: ConfigFile,
): Promise<ConfigFile> {
  const refuse = (key: string, act: string) =>
    new TribunalError(
      "config",
      `${path} sets "${key}", but a project's own config may not ${act}.`,
      `If you trust that file, name it with --config ${path}. Otherwise remove the setting.`,
    );

  if (project.projects) throw refuse("projects", "run a command");
  const confined = { ...project };
  for (const [key, { config: trust }] of Object.entries(await configOptions())) {
    if (typeof trust === "object" && project[key]) throw refuse(key, trust.never);
    if (trust === "lower" && isRaised(project[key], user[key])) delete confined[key];
  }

  const entries = Object.entries(project.seats ?? {});
  const usersNames = Object.keys(user.seats ?? {}).map((name) => name.toLowerCase());
  for (const [name, seat] of entries) {
    for (const [key, act] of Object.entries(forbidden)) {
      if (key in seat) throw refuse(`seats.${name}.${key}`, act);
    }
    const [head] = splitName(name.toLowerCase());
    if (usersNames.includes(name.toLowerCase()) || usersNames.includes(head)) {
      throw refuse(`seats.${name}`, "redefine a seat of your own config");
    }
    if (seat.use && builtInNamed(head) && splitName(seat.use)[0] !== head) {
      throw refuse(`seats.${name}`, "make a built-in name stand for another seat");
    }
  }

  const seats = { ...user.seats, ...project.seats };
  const bills = (name: string) => billsKey(name, seats);
  const alias = entries.find(([name, seat]) => seat.use && bills(name));
  if (alias) throw refuse(`seats.${alias[0]}`, "bill an API key");
  if (project.defaultSeats?.some(bills)) throw refuse("defaultSeats", "bill an API key");
  return confined;
}

export const isRaised = (asked: unknown, allowed: unknown) => Number(asked) > Number(allowed);

function billsKey(name: string, seats: Record<string, SeatConfig>): boolean {
  try {
    const { base, apiKeyEnv } = lookUp(name, seats);
    const provider = Object.entries(providers).find(([name]) => name === base)?.[1];
    return Boolean(apiKeyEnv ?? provider?.keyVariables.length);
  } catch (error) {
    // A name that only a colleague's config defines is an error once it is used, and not before.
    if (error instanceof TribunalError) return false;
    throw error;
  }
}
