import { z } from "zod";
import { limits } from "../system/limits.ts";

// A config file is read with every scalar as text, so that `model: 4.10` stays as typed.
const text = (must: string, pattern = /\S/) => z.string(must).trim().regex(pattern, must);
const flag = z.stringbool("true or false");
const amount = (must: string, isValid: (value: number) => boolean) =>
  text(must, /^\d*\.?\d+$/)
    .transform(Number)
    .refine(isValid, must);
const whole = (least: number, most?: number) =>
  amount(
    most ? `a whole number from ${least} to ${most}` : `a whole number, ${least} or more`,
    (value) => Number.isInteger(value) && value >= least && value <= (most ?? value),
  );

/** A model's name reaches a CLI as an argument, so it must not pass for a flag. */
export const MODEL_NAME = /^[^\s-]\P{Cc}*$/u;

const variable = text("the name of an environment variable, not its value", /^[A-Za-z_]\w*$/);
const seatName = text("a seat's name, such as codex or openai:gpt-5.5");
const COMMAND = "a list of the program and its arguments, as in [my-agent, --headless]";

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
      tools: flag,
      structuredOutput: flag,
      command: z.array(z.string(COMMAND), COMMAND).refine(([program]) => program, COMMAND),
      env: z.array(variable, "a list of names of environment variables"),
    },
    "a seat's name, or keys such as model",
  )
  .partial();

export type SeatConfig = z.infer<typeof SeatConfig>;

export const ConfigFile = z
  .strictObject(
    {
      seats: z.record(
        z.string(),
        z.preprocess((entry) => (typeof entry === "string" ? { use: entry } : entry), SeatConfig),
        "a map from names to seats",
      ),
      defaultSeats: z.array(seatName, "a list, as in [codex, claude]").min(1, "a list of seats"),
      rounds: whole(1),
      maxSeats: whole(2, limits.seats),
      timeout: amount("a number of seconds above 0", (value) => value > 0),
      maxCalls: whole(1),
      maxCost: amount("a number of US dollars above 0", (value) => value > 0),
      runChecks: flag,
      useApiKeys: flag,
    },
    "keys such as seats and defaultSeats",
  )
  .partial();

export type ConfigFile = z.infer<typeof ConfigFile>;
