import { shellWord } from "../../system/shell-word.ts";
import type { Diagnosis } from "../doctor/view.ts";
import type { Step } from "./steps.ts";

export const WAYS_TO_TWO = [
  "  CLIs      npm install -g @openai/codex @anthropic-ai/claude-code, and log in",
  "  API keys  set OPENAI_API_KEY and ANTHROPIC_API_KEY in your shell",
  "  Pasting   tribunal init --seat manual:chatgpt --seat manual:claude",
];

/** A key is billed only once its seat is named, so seats that work may not have been chosen. */
export function howToGetTwo({ seats }: Diagnosis): string[] {
  const ready = seats.filter((seat) => seat.ready);
  const [first] = ready;
  const second = ready.find(({ family }) => family !== first?.family);
  if (!first || !second) return ["A run needs seats of two vendors. To get them:", ...WAYS_TO_TWO];
  const flags = [first, second].map(({ name }) => `--seat ${shellWord(name)}`);
  return ["No seats were chosen. To take two of these:", `  tribunal init ${flags.join(" ")}`];
}

/** A line for each seat that the user has, with the fix for one that does not work. */
export function seatLines({ seats }: Diagnosis): string[] {
  const present = seats.filter(({ installed }) => installed !== false);
  const lines = present.map(({ name, ready, family, billing, fix }) =>
    ready ? `✓ ${name} (${family}): ${billing}` : `✗ ${name}: ${fix}`,
  );
  return lines.length > 0 ? lines : ["No model CLI or API key was found."];
}

export const stepLines = (steps: readonly Step[]) =>
  steps.flatMap(({ path, what }) => [path, `  ${what}`]);
