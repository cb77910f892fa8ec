import type { z } from "zod";
import { TribunalError } from "../system/error.ts";
import type { Kind } from "./kinds.ts";

/**
 * An option, declared once. The library takes every option, and each other front end only those
 * whose declaration names it.
 */
export interface Option<Value = unknown> extends Kind<Value> {
  help: string;
  default?: Value;
  /** As in `--max-cost <usd>`, `--no-sandbox`, or `[question]` for the command's argument. */
  flag?: string;
  /** Further flags for the same option. One that takes no value `means` one. */
  aliases?: readonly { flag: string; help: string; means?: string }[];
  /** Its heading in `--help`. */
  group?: string;
  /**
   * Makes it a config key, and says how far a project's own file is trusted with it: in full,
   * only to lower the user's value, or never, since it would do the thing that is named.
   */
  config?: "any" | "lower" | { never: string };
  /** Joins the config's value and the caller's, where the second does not replace the first. */
  join?(configured: never, given: never): unknown;
  /** Offers it to agents: as it is, with other words, or in a shape of its own. */
  mcp?: true | string | AgentInput;
  /** Makes it an input of the GitHub Action, with this default. */
  action?: string;
  /** It names files, so an agent's value is held within the server's folder. */
  isPath?: boolean;
}

export interface AgentInput {
  name?: string;
  json: z.ZodType;
  /** Turns what fits `json` into the option's value. */
  read(input: never, confined: (path: string) => string): unknown;
}

export type Options = Readonly<Record<string, Option>>;

type ValueOf<One> = One extends Kind<infer Value> ? Value : never;

/** What a caller gives. */
export type Given<Declared> = { -readonly [Key in keyof Declared]?: ValueOf<Declared[Key]> };

/** What was given, else what the config says, else the default. */
export type Settled<Declared> = {
  [Key in keyof Declared]:
    | ValueOf<Declared[Key]>
    | (Declared[Key] extends { default: unknown } ? never : undefined);
};

/**
 * The edge: all that is past it has been checked. `nameOf` gives the name by which this front
 * end's user knows an option.
 */
export function checkOptions<Declared extends Options>(
  options: Declared,
  input: object,
  nameOf: (key: string, option: Option) => string = (key) => key,
): Given<Declared> {
  const given = Object.entries(input).flatMap(([key, value]) => {
    const option = Object.hasOwn(options, key) ? options[key] : undefined;
    if (!option || value === undefined || value === null) return [];
    const parsed = option.schema.safeParse(value);
    if (parsed.success) return [[key, parsed.data]];
    const problem = `${nameOf(key, option)} cannot be ${shown(value)}.`;
    throw new TribunalError("usage", problem, `Give ${option.wanted}.`);
  });
  return Object.fromEntries(given);
}

function shown(value: unknown): string {
  if (Array.isArray(value)) return value.map(shown).join(", ");
  if (typeof value === "string") return JSON.stringify(value.slice(0, 200));
  return typeof value === "object" ? "that" : String(value);
}

export function settle<Declared extends Options>(
  options: Declared,
  given: Readonly<Record<string, unknown>>,
  config: Readonly<Record<string, unknown>>,
): Settled<Declared> {
  const values = Object.entries(options).map(([key, option]) => {
    const [configured, own] = [option.config ? config[key] : undefined, given[key]];
    const joined = configured && own ? option.join?.(configured as never, own as never) : undefined;
    return [key, joined ?? own ?? configured ?? option.default];
  });
  return Object.fromEntries(values);
}

/** The options that a front end offers. */
export function offeredTo(frontEnd: "config" | "mcp" | "action", options: Options): Options {
  const offered = Object.entries(options).filter(([, option]) => option[frontEnd] !== undefined);
  return Object.fromEntries(offered);
}

export const helpOf = ({ help, default: usual }: Option) =>
  typeof usual === "number" || typeof usual === "string" ? `${help} (${usual})` : help;

/** Refuses options that exclude each other. Each is keyed by the name that the user knows. */
export function refuseTogether(options: Record<string, unknown>, next: string): void {
  const given = Object.keys(options).filter((name) => (options[name] ?? false) !== false);
  if (given.length < 2) return;
  throw new TribunalError("usage", `${given.join(" and ")} do not go together.`, next);
}
