import { type ToolSet, tool } from "ai";
import { z } from "zod";
import { maskSecrets } from "../../evidence/secrets.ts";
import { type Denial, numbered, type SnapshotReader } from "./snapshot-reader.ts";

/** What one use of a tool may return. The model is always told what was left out. */
const most = { chars: 40_000, lineChars: 2000, hits: 100, hitChars: 300, paths: 300 };
/** What all uses may return in one call: about 100,000 tokens. */
const BUDGET_CHARS = 400_000;

const lineNumber = z.coerce.number().optional();
const folder = z.string().optional().describe("A folder or file. The whole project by default.");

export interface Reading {
  tools: ToolSet;
  isSpent(): boolean;
}

/** The three tools of one call. */
export function readingTools(reader: SnapshotReader, onActivity: (text: string) => void): Reading {
  let used = 0;
  const isSpent = () => used >= BUDGET_CHARS;

  async function use(activity: string, look: () => Promise<string[] | Denial>): Promise<string> {
    onActivity(activity);
    const found = await look();
    if (isSpent()) return "You have read all that one call may. Answer now.";
    const text = "denied" in found ? found.denied : found.join("\n");
    used += text.length;
    return (await maskSecrets(text)).text;
  }

  // In strict mode OpenAI would make every argument required.
  const tools = {
    read: tool({
      description: "Reads a file of the project. Each line starts with its number and a tab.",
      inputSchema: z.object({
        path: z.string().describe("The file, from the project's root."),
        start: lineNumber.describe("The first line, counted from 1."),
        end: lineNumber.describe("The last line."),
      }),
      strict: false,
      execute: ({ path, start, end }) =>
        use(`reading ${path}`, () => read(reader, path, start, end)),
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
  return { tools, isSpent };
}

async function read(reader: SnapshotReader, path: string, start = 1, end = 0) {
  const lines = await reader.lines(path);
  if ("denied" in lines) return lines;
  const first = Math.max(1, Math.floor(start));
  if (first > lines.length) return { denied: `${path} has only ${lines.length} lines.` };

  const shown: string[] = [];
  let size = 0;
  for (const line of lines.slice(first - 1, end >= first ? end : undefined)) {
    const number = first + shown.length;
    const text = numbered(shorten(line, most.lineChars), number);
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
  for (const [path, numbers] of hits) {
    const lines = await reader.lines(path);
    if ("denied" in lines) continue;
    for (const [index, number] of numbers.entries()) {
      const text = `${path}:${number}:${shorten(lines[number - 1] ?? "", most.hitChars)}`;
      shown.push(
        index < reader.mostHitsInAFile ? text : `[${path} has more from line ${number} on.]`,
      );
    }
  }
  if (shown.length === 0) return ["Nothing matches."];
  return capped(shown, most.hits, "[There are more. Narrow the pattern or the path.]");
}

async function list(reader: SnapshotReader, folder: string) {
  const paths = await reader.paths(folder, most.paths);
  if ("denied" in paths) return paths;
  if (paths.length === 0) return ["The folder is empty."];
  return capped(paths, most.paths, "[There are more. List a folder further down, or search.]");
}

function capped(lines: string[], count: number, notice: string): string[] {
  return lines.length > count ? [...lines.slice(0, count), notice] : lines;
}

function shorten(line: string, chars: number): string {
  if (line.length <= chars) return line;
  // Half of a surrogate pair would make the next request invalid JSON to some providers.
  return `${line.slice(0, chars).replace(/\p{Cs}$/u, "")} [The line goes on.]`;
}
