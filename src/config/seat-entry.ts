import { cliNames, providerNames, type SeatSpec } from "../seats/spec.ts";
import { TribunalError } from "../system/error.ts";
import { suggest } from "../system/suggest.ts";
import type { SeatConfig } from "./schema.ts";

const builtIns = [
  ...cliNames,
  ...providerNames.filter((name) => name !== "compatible"),
  "manual",
  "host",
] as const;

/** A name with its aliases followed: what it stands for in the end, and all that is set on it. */
export interface SeatEntry extends Omit<SeatConfig, "use"> {
  base: (typeof builtIns)[number] | "compatible" | "command";
  /** Whether the model typed after a colon replaces the one that `family` was set for. */
  replacesModel?: boolean;
}

export function splitName(name: string): [head: string, model: string | undefined] {
  const colon = name.indexOf(":");
  return colon < 0 ? [name, undefined] : [name.slice(0, colon), name.slice(colon + 1).trim()];
}

export function builtInNamed(name: string) {
  return builtIns.find((builtIn) => builtIn === name.toLowerCase());
}

export function lookUp(
  name: string,
  seats: Record<string, SeatConfig>,
  followed: string[] = [],
): SeatEntry {
  const [head, model] = splitName(name);
  // An entry that leads back to its own name, as in `codex: codex:gpt-5.5`, means the built-in.
  const key = [name, name.toLowerCase()].find((key) => Object.hasOwn(seats, key));
  const { use, ...own } = (key && !followed.includes(key) && seats[key]) || {};
  const further = key ? [...followed, key] : followed;

  if (use) return { ...forModel(lookUp(use, seats, further), own.model), ...own };
  if (own.command) return { base: "command", model, ...own };
  if (model !== undefined) {
    const entry = lookUp(head, seats, further);
    const replacesModel = !own.family && entry.model !== undefined && entry.model !== model;
    return { ...forModel(entry, model), ...own, model, replacesModel };
  }

  const base = builtInNamed(name) ?? (own.baseUrl ? "compatible" : undefined);
  if (base) return { base, ...own };
  throw key ? leadsNowhere(key, followed.includes(key)) : unknownSeat(name, seats);
}

/** The price that the config gives today for a seat of a stored run. */
export function priceIn(seats: Record<string, SeatConfig>, { name, model }: SeatSpec) {
  // A name that was given twice has a number.
  const known = [name, name.replace(/-\d+$/, "")].filter((typed) =>
    [typed, splitName(typed)[0]].some((key) => Object.hasOwn(seats, key)),
  );
  const entries = known.map((typed) => lookUp(typed, seats));
  return entries.find((entry) => entry.price && entry.model === model)?.price;
}

/** A price or a context that was given for one model is not another's. */
function forModel(entry: SeatEntry, model = entry.model): SeatEntry {
  const { price, contextTokens, ...rest } = entry;
  return entry.model === undefined || entry.model === model ? entry : rest;
}

function leadsNowhere(name: string, isCircular: boolean): TribunalError {
  const problem = isCircular ? "is another name for itself" : "does not say how to reach a model";
  const next = 'Give it "command", "baseUrl", or "use" with a seat such as codex.';
  return new TribunalError("config", `The config's seat "${name}" ${problem}.`, next);
}

function unknownSeat(name: string, seats: Record<string, SeatConfig>): TribunalError {
  const next = /[,\s]/.test(name)
    ? "Name one seat at a time, as in --seat codex --seat claude."
    : suggest(name, [...new Set([...builtIns, ...Object.keys(seats)])]);
  return new TribunalError("usage", `There is no seat named "${name}".`, next);
}
