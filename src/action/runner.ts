import { randomUUID } from "node:crypto";
import { appendFileSync } from "node:fs";
import { oneLine } from "../report/inert.ts";

/** GitHub drops a larger summary whole. */
const MOST_SUMMARY_BYTES = 1024 * 1024;

export function runnerPath(variable: string): string {
  const path = process.env[variable];
  if (!path) throw new Error(`${variable} is not set: this program runs only as a GitHub Action.`);
  return path;
}

/** The runner obeys no workflow command until it sees the token, which no seat can know. */
export async function withoutCommands<T>(work: () => Promise<T>): Promise<T> {
  const token = randomUUID();
  console.log(`::stop-commands::${token}`);
  try {
    return await work();
  } finally {
    console.log(`\n::${token}::`);
  }
}

export function annotate(
  level: "notice" | "warning" | "error",
  title: string,
  message: string,
): void {
  console.log(`::${level} title=${title}::${oneLine(message).replaceAll("%", "%25")}`);
}

/** No value holds a seat's or a user's text, so none can hold a line break. */
export function setOutputs(outputs: Record<string, string>): void {
  const lines = Object.entries(outputs).map(([name, value]) => `${name}=${value}\n`);
  appendFileSync(runnerPath("GITHUB_OUTPUT"), lines.join(""));
}

export function addToSummary(markdown: string): void {
  const file = runnerPath("GITHUB_STEP_SUMMARY");
  const bytes = Buffer.from(markdown);
  if (bytes.length <= MOST_SUMMARY_BYTES) {
    appendFileSync(file, bytes);
    return;
  }

  const note = "**This is only the start of the report. The step's log has all of it.**\n\n";
  // Cut at a line's end, so that no code span is left open for its text to act as Markdown.
  const end = bytes.lastIndexOf("\n", MOST_SUMMARY_BYTES - note.length - 1);
  appendFileSync(file, note + bytes.subarray(0, end + 1));
}
