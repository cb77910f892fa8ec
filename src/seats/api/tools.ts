import { type ToolSet, tool } from "ai";
import { z } from "zod";
import { type Denial, numbered, type SnapshotReader } from "./snapshot-reader.ts";

/** What one use of a tool may return. The model is always told what was left out. */
const most = {
  chars: 40_000,
  lineChars: 2000,
  aimedChars: 30_000,
  hits: 100,
  hitChars: 300,
  paths: 300,
};
/** What all uses may return in one call: about 100,000 tokens. */
const BUDGET_CHARS = 400_000;

const lineNumber = z.coerce.number().optional();
const folder = z.string().optional().describe("A folder or file. The whole project by default.");

export interface Reading {
  tools: ToolSet;
  isSpent(): boolean;
  /** Limits what all uses in the next turn may return, in bytes. */
  allow(bytes: number): void;
}

/** The three tools of one call. */
export function readingTools(reader: SnapshotReader, onActivity: (text: string) => void): Reading {
  let used = 0;
  let allowed = Infinity;
  const isSpent = () => used >= BUDGET_CHARS;

  async function use(activity: string, look: () => Promise<string[] | Denial>): Promise<string> {
    onActivity(activity);
    const found = await look();
    if (isSpent()) return "You have read all that one call may. Answer now.";
    const whole = "denied" in found ? found.denied : found.join("\n");
    const text = within(allowed, whole);
    allowed -= Buffer.byteLength(text);
    used += text.length;
    return text;
  }

  // In strict mode OpenAI would make every argument required.
  const tools = {
    read: tool({
      description: "Reads a file of the project. Each line starts with its number and a tab.",
      inputSchema: z.object({
        path: z.string().describe("The file, from the project's root."),
        start: lineNumber.describe("The first line, counted from 1."),
        end: lineNumber.describe("The last line."),
        column: lineNumber.describe("Where to begin in the first line, if it is very long."),
      }),
      strict: false,
      execute: ({ path, ...range }) => use(`reading ${path}`, () => read(reader, path, range)),
    }),
    search: tool({
      description: "Finds the lines that match a regular expression, in ripgrep's syntax.",
      inputSchema: z.object({ pattern: z.string(), path: folder }),
      strict: false,
      execute: ({ pattern, path = "." }) =>
        use(`searching for ${pattern}`, () => search(reader, pattern, path)),
    }),
    list: tool({
      description: "Lists the files and folders under a folder, the shallow ones first.",
      inputSchema: z.object({ path: folder }),
      strict: false,
      execute: ({ path = "." }) => use(`listing ${path}`, () => list(reader, path)),
    }),
  };
  const allow = (bytes: number) => {
    allowed = bytes;
  };
  return { tools, isSpent, allow };
}

function within(bytes: number, text: string): string {
  if (Buffer.byteLength(text) <= bytes) return text;
  const start = Buffer.from(text).toString("utf8", 0, Math.max(0, Math.floor(bytes)));
  const end = start.lastIndexOf("\n");
  const kept = end < 0 ? start.replace(/\uFFFD$/, "") : start.slice(0, end);
  return `${kept}\n[There is no room for the rest.]`;
}

async function read(reader: SnapshotReader, path: string, { start = 1, end = 0, column = 0 }) {
  const lines = await reader.lines(path);
  if ("denied" in lines) return lines;
  const first = Math.max(1, Math.floor(start));
  if (first > lines.length) return { denied: `${path} has only ${lines.length} lines.` };

  const shown: string[] = [];
  let size = 0;
  for (const line of lines.slice(first - 1, end >= first ? end : undefined)) {
    const number = first + shown.length;
    const isAimedAt = number === first && (column > 0 || end === first);
    const from = isAimedAt ? Math.max(0, Math.floor(column) - 1) : 0;
    const part = partOf(line, from, isAimedAt ? most.aimedChars : most.lineChars, number);
    const text = numbered(part, number);
    size += text.length + 1;
    if (size > most.chars) {
      return [...shown, `[The file has ${lines.length} lines. Read on with start=${number}.]`];
    }
    shown.push(text);
  }
  return shown;
}

async function search(reader: SnapshotReader, pattern: string, folder: string) {
  const hits = await reader.hits(pattern, folder, most.hits);
  if ("denied" in hits) return hits;

  const shown: string[] = [];
  for (const [path, places] of hits) {
    const lines = await reader.lines(path);
    if ("denied" in lines) continue;
    for (const [index, { number, byte }] of places.entries()) {
      const line = lines[number - 1] ?? "";
      const at = Buffer.from(line).toString("utf8", 0, byte).length;
      const from = line.length > most.hitChars ? Math.max(0, at - most.hitChars / 3) : 0;
      const text = `${path}:${number}:${partOf(line, from, most.hitChars, number)}`;
      shown.push(
        index < reader.mostHitsInAFile ? text : `[${path} has more from line ${number} on.]`,
      );
    }
  }
  // Hits in files that cannot be shown use up the search too.
  if ([...hits.values()].flat().length > most.hits)
    return [...shown.slice(0, most.hits), "[There are more. Narrow the pattern or the path.]"];
  return shown.length > 0 ? shown : ["Nothing matches."];
}

async function list(reader: SnapshotReader, folder: string) {
  const paths = await reader.paths(folder, most.paths);
  if ("denied" in paths) return paths;
  if (paths.length === 0) return ["The folder is empty."];
  if (paths.length <= most.paths) return paths;
  return [
    ...paths.slice(0, most.paths),
    "[There are more. List a folder further down, or search.]",
  ];
}

/** Part of a long line, with where it lies and how to read on. */
function partOf(line: string, from: number, chars: number, number: number): string {
  // Half of a surrogate pair would make the next request invalid JSON to some providers.
  const end = from + chars - Number(/\p{Cs}$/u.test(line.slice(from, from + chars)));
  const before = from > 0 ? `[From column ${from + 1}:] ` : "";
  const after = end < line.length ? ` [Read on with start=${number} column=${end + 1}.]` : "";
  return before + line.slice(from, end).replace(/^\p{Cs}/u, "") + after;
}
