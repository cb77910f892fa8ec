import { isAbsolute } from "node:path";
import { z } from "zod";
import { type CommonOptions, commonOptions } from "../options/common.ts";
import { type Given, type Option, type Options, offeredTo } from "../options/option.ts";
import { loadDeclarations } from "../protocols/catalog.ts";

// A config file is read with every scalar as text, so that `model: 4.10` stays as typed.
const text = (must: string, pattern = /\S/) => z.string(must).trim().regex(pattern, must);
const flag = z.stringbool("true or false");

/** A model's name reaches a CLI as an argument, so it must not pass for a flag. */
export const MODEL_NAME = /^[^\s-]\P{Cc}*$/u;

const variable = text("the name of an environment variable, not its value", /^[A-Za-z_]\w*$/);
const seatName = text("a seat's name, such as codex or openai:gpt-5.5");
const COMMAND = "a list of the program and its arguments, as in [my-agent, --headless]";
const dollars = text("US dollars for a million tokens, as in 2.5", /^\$?\d*\.?\d+$/).transform(
  (typed) => Number(typed.replace("$", "")),
);

export const SeatConfig = z
  .strictObject(
    {
      /** The seat that this one is another name for. */
      use: seatName,
      model: text("a model's name", MODEL_NAME),
      effort: text("one word, such as low or high", /^[a-z]+$/),
      family: text("a name, such as alibaba", /^\P{Cc}+$/u),
      baseUrl: text(
        "an http or https address with no user name, password or query",
        /^https?:\/\/[^\s@?#/]+(?:\/[^\s?#]*)?$/,
      ),
      apiKeyEnv: variable,
      unconfined: flag,
      tools: flag,
      structuredOutput: flag,
      price: z.strictObject(
        {
          input: dollars,
          output: dollars,
          cachedInput: dollars.optional(),
          cacheWrite: dollars.optional(),
        },
        "US dollars for a million tokens, as in { input: 3, output: 15 }",
      ),
      contextTokens: text("a number of tokens, as in 32768", /^[1-9]\d{3,}$/).transform(Number),
      command: z.array(z.string(COMMAND), COMMAND).refine(([program]) => program, COMMAND),
      env: z.array(variable, "a list of names of environment variables"),
    },
    "a seat's name, or keys such as model",
  )
  .partial();

export type SeatConfig = z.infer<typeof SeatConfig>;

const CHECKS = "a map from names to commands, as in { tests: npm test }";
const checks = z.record(z.string(), text("a command"), CHECKS);

export const ProjectConfig = z.strictObject({ checks }, "a map with the key checks").partial();

const FOLDER = "a project's folder that starts with / or ~/";
const projects = z
  .record(z.string(), ProjectConfig, "a map from folders to their settings")
  .superRefine((all, context) => {
    const stray = Object.keys(all).find((path) => !isAbsolute(path) && !path.startsWith("~/"));
    if (stray !== undefined) context.addIssue({ code: "custom", path: [stray], message: FOLDER });
  });

export type ConfigFile = Omit<Given<CommonOptions>, "seats"> & {
  seats?: Record<string, SeatConfig>;
  /** What holds for one project only, by its folder. */
  projects?: Record<string, Pick<ConfigFile, "checks">>;
  /** A protocol's own option. */
  [key: string]: unknown;
};

/** The options, of any protocol, that are config keys. */
export async function configOptions(): Promise<Options> {
  const all = [commonOptions, ...(await loadDeclarations()).map(({ options }) => options)];
  return Object.assign({}, ...all.toReversed().map((options) => offeredTo("config", options)));
}

export function configSchema(options: Options) {
  const seats = z.record(
    z.string(),
    z.preprocess((entry) => (typeof entry === "string" ? { use: entry } : entry), SeatConfig),
    "a map from names to seats",
  );
  const keys = Object.entries(options).map(([key, option]) => [key, keyFor(option)]);
  const shape: Record<string, z.ZodType> = { seats, ...Object.fromEntries(keys), checks, projects };
  return z.strictObject(shape, "keys such as seats and defaultSeats").partial();
}

function keyFor({ isList, read, schema, wanted }: Option): z.ZodType {
  const texts = isList
    ? z.array(z.string(wanted), wanted)
    : z.string(wanted).transform((one) => [one]);
  return texts.transform((typed, context) => {
    const parsed = schema.safeParse(read(typed));
    if (!parsed.success) context.addIssue(wanted);
    return parsed.data;
  });
}
