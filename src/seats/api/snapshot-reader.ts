import { readdir, realpath } from "node:fs/promises";
import { join, posix, resolve } from "node:path";
import { maskSecrets } from "../../evidence/secrets.ts";
import { readSourceFile } from "../../evidence/source-file.ts";
import { pathWithin } from "../../system/paths.ts";
import { runProcess } from "../../system/process.ts";

const MOST_HITS_IN_A_FILE = 20;

/** Tells the model why it cannot have what it asked for. */
export interface Denial {
  denied: string;
}

/** A line that matches, and how many of its bytes come before the match. */
interface Hit {
  number: number;
  byte: number;
}

export type SnapshotReader = ReturnType<typeof snapshotReader>;

/** All that an API seat can see of a folder. Every text is masked, and no link leads out. */
export function snapshotReader(root: string, signal: AbortSignal) {
  const outside = (path: string): Denial => ({ denied: `${path} is outside the project.` });

  /** The path from the root, with links followed. */
  async function locate(path: string): Promise<string | Denial> {
    if (pathWithin(root, resolve(root, path)) === undefined) return outside(path);
    const real = await realpath(resolve(root, path)).catch(() => undefined);
    if (!real) return { denied: `${path} does not exist.` };
    return pathWithin(await realpath(root), real) ?? outside(path);
  }

  /** A run that an earlier release paused has a snapshot in which nothing is masked yet. */
  async function lines(path: string): Promise<string[] | Denial> {
    const place = await locate(path);
    if (typeof place !== "string") return place;
    const file = await readSourceFile(root, place);
    if (file.kind === "unreadable") return { denied: `${path} cannot be read, as ${file.why}.` };
    if (file.kind !== "text") return outside(path);
    const { text } = await maskSecrets(file.text);
    return text.replace(/\r?\n$/, "").split(/\r?\n/);
  }

  /** Paths under a folder, the shallow ones first, until there are more than `most`. */
  async function paths(folder: string, most: number): Promise<string[] | Denial> {
    const place = await locate(folder);
    if (typeof place !== "string") return place;
    const found: string[] = [];
    const folders = [place];
    for (const parent of folders) {
      if (found.length > most) break;
      const entries = await readdir(join(root, parent), { withFileTypes: true }).catch(() => {});
      if (!entries && parent === place) return [place];
      for (const entry of entries ?? []) {
        const path = posix.join(parent, entry.name);
        if (entry.isDirectory()) folders.push(path);
        found.push(entry.isDirectory() ? `${path}/` : path);
      }
    }
    return found;
  }

  /** Where a regular expression matches, by file, until there are more than `most` lines. */
  async function hits(
    pattern: string,
    folder: string,
    most: number,
  ): Promise<Map<string, Hit[]> | Denial> {
    const place = await locate(folder);
    if (typeof place !== "string") return place;
    const { rgPath } = await import("@vscode/ripgrep");

    const found = new Map<string, Hit[]>();
    let count = 0;
    const exit = await runProcess({
      command: rgPath,
      args: [
        ...["--no-config", "--no-ignore", "--hidden", "--smart-case", "--sort=path", "--crlf"],
        // As a file is read: a stray NUL or a byte that is not UTF-8 hides nothing.
        ...["--text", "--encoding=utf-8"],
        // Only the places are taken from ripgrep. The text comes from the masked file.
        ...["--with-filename", "--null", "--column", "--max-columns=1", "--path-separator=/"],
        // A stray NUL does not make a file binary. Those that are give no lines.
        "--text",
        ...[`--max-count=${MOST_HITS_IN_A_FILE + 1}`, `--regexp=${pattern}`, "--", `./${place}`],
      ],
      cwd: root,
      env: {},
      signal,
      onLine(line) {
        const [, path, number, column] = /^\.\/(.+)\0(\d+):(\d+):/.exec(line) ?? [];
        const hit = { number: Number(number), byte: Number(column) - 1 };
        if (path && count++ <= most) found.set(path, [...(found.get(path) ?? []), hit]);
        return count > most ? "stop" : undefined;
      },
    });
    const hasFailed = count === 0 && exit.code !== 1 && exit.stderr;
    return hasFailed ? { denied: `The search failed: ${exit.stderr.slice(0, 500)}` } : found;
  }

  return { lines, paths, hits, mostHitsInAFile: MOST_HITS_IN_A_FILE };
}

export function numbered(line: string, number: number): string {
  return `${number}\t${line}`;
}
