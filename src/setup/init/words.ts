import type { Diagnosis } from "../doctor/view.ts";
import type { Step } from "./steps.ts";

export const WAYS_TO_TWO = [
  "  CLIs      npm install -g @openai/codex @anthropic-ai/claude-code, and log in",
  "  API keys  set OPENAI_API_KEY and ANTHROPIC_API_KEY in your shell",
  "  Pasting   tribunal init --seat manual:chatgpt --seat manual:claude",
];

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
