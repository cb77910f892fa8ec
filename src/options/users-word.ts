import { z } from "zod";
import { TribunalError } from "../system/error.ts";
import { oneText, onOff } from "./kinds.ts";
import type { Options } from "./option.ts";

const MOST_CHARACTERS = 20_000;

/** Something that the user says, and that is kept for good. */
export const words = {
  ...oneText,
  schema: z.string().trim().min(1).max(MOST_CHARACTERS),
  wanted: "one text in quotes, of 1 to 20,000 characters",
};

/** Words that must be given. `name` is what the user knows them as. */
export function checkWords(name: string, given: unknown): string {
  const said = words.schema.safeParse(given);
  if (said.success) return said.data;
  const isLong = typeof given === "string" && given.trim() !== "";
  const problem = `${name} is ${isLong ? "too long" : "missing"}.`;
  throw new TribunalError("usage", problem, `Give ${words.wanted}.`);
}

/** What every command takes that records the user's word. MCP sets it by itself. */
export const agentOption = {
  byAgent: { ...onOff, flag: "--by-agent", help: "say that an agent passes on the user's word" },
} satisfies Options;

/** What coding agents set for the commands that they run. */
const AGENT_MARKS = [
  "CLAUDECODE",
  "CODEX_THREAD_ID",
  "CODEX_SANDBOX",
  "GEMINI_CLI",
  "CURSOR_AGENT",
];

/** An agent that forgets `--by-agent` does not pass for the user. */
export function isByAgent(given: { byAgent?: boolean; env?: NodeJS.ProcessEnv }): boolean {
  const { byAgent, env = process.env } = given;
  return byAgent === true || AGENT_MARKS.some((name) => env[name]);
}
