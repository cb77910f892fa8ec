import { z } from "zod";
import { checkOptions, type Option, type Options, offeredTo } from "../options/option.ts";
import { TribunalError } from "../system/error.ts";

type Shape = Record<string, z.ZodType>;

function inputOf(key: string, { mcp, help, json }: Option) {
  if (typeof mcp === "object") return { name: mcp.name ?? key, json: mcp.json, words: "" };
  return { name: key, json, words: typeof mcp === "string" ? mcp : help };
}

const inputsOf = (options: Options) =>
  Object.entries(offeredTo("mcp", options)).map(([key, option]) => ({
    key,
    option,
    ...inputOf(key, option),
  }));

const described = (json: z.ZodType, words: string) =>
  words ? json.optional().describe(words) : json.optional();

/**
 * Strict, so that a setting which no call may make is refused and not passed over. The dialect is
 * MCP's default, and naming it in each tool would only fill the agent's context.
 */
export const inputSchema = <Fields extends z.ZodRawShape>(shape: Fields) =>
  z.strictObject(shape).meta({ $schema: undefined });

/** A tool's input, from the options that are offered to agents. */
export function shapeOf(options: Options, { described: hasWords = true } = {}): Shape {
  return Object.fromEntries(
    inputsOf(options).map(({ name, json, words }) => [
      name,
      described(json, hasWords ? words : ""),
    ]),
  );
}

/** The options of several owners in one flat list, which is what models fill in best. */
export function sharedShapeOf(owners: readonly { name: string; options: Options }[]): Shape {
  const inputs = owners.flatMap(({ name: owner, options }) =>
    inputsOf(options).map((input) => ({ ...input, owner })),
  );
  const entries = inputs.map(({ name, json }) => {
    const same = inputs.filter((other) => other.name === name);
    const sentences = [...new Set(same.map(({ words }) => words))].map((words) => {
      const who = same.filter((one) => one.words === words).map(({ owner }) => owner);
      return [who.join(", "), words].filter(Boolean).join(": ");
    });
    return [name, described(json, sentences.join(". "))];
  });
  return Object.fromEntries(entries);
}

/** Checks a call's input. Every path in it goes through `confined`. */
export function readInput<Declared extends Options>(
  options: Declared,
  input: object,
  confined: (path: string) => string,
  owner: string,
) {
  const inputs = inputsOf(options);
  const values = Object.entries(input).map(([name, value]) => {
    const { key, option } = inputs.find((known) => known.name === name) ?? {};
    if (!option) {
      const next = `Leave it out. It takes ${inputs.map((known) => known.name).join(", ")}.`;
      throw new TribunalError("usage", `A ${owner} does not take ${name}.`, next);
    }
    if (typeof option.mcp === "object") return [key, option.mcp.read(value as never, confined)];
    if (!option.isPath) return [key, value];
    return [key, Array.isArray(value) ? value.map(confined) : value && confined(value)];
  });
  return checkOptions(
    options,
    Object.fromEntries(values),
    (key, option) => inputOf(key, option).name,
  );
}
