import { chmodSync, lstatSync, lutimesSync, mkdirSync, readdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { inspect } from "../../system/paths.ts";
import { inBatches } from "../snapshot/copy.ts";
import { foldersOf, removeAll } from "../snapshot/folders.ts";
import type { Mount } from "./fence.ts";
import { type Files, writeAll } from "./files.ts";

/**
 * Gives one run a writable view of some files, in which no other run has left a trace. What is
 * written to `place` shows in that view.
 */
export type Lender = <T>(place: string, use: (under: Mount["under"]) => Promise<T>) => Promise<T>;

/** One copy lies under every run, and the kernel keeps each run's writes apart. */
export function lendOverlays(folder: string, files: Files): Lender {
  let written: Promise<void> | undefined;
  return async (place, use) => {
    written ??= writeAll(folder, files);
    await written;
    const under = { files: folder, work: `${place}.work` };
    for (const path of [place, under.work]) mkdirSync(path);
    return use(under);
  };
}

interface Copy {
  root: string;
  /** What each file looked like when it was written. */
  stamps: Map<string, string | undefined>;
}

const POLL_MS = 5;

/**
 * Runs take turns at whole copies, which are put right in between. Another is made only when
 * waiting for one has taken longer than making it would.
 */
export function lendCopies(folder: string, files: Files): Lender {
  const folders = foldersOf(files.keys());
  const idle: Copy[] = [];
  let [made, copyMs, nextCopyAt] = [0, 0, 0];

  async function make(): Promise<Copy> {
    const start = performance.now();
    const copy: Copy = { root: `${folder}-${++made}`, stamps: new Map() };
    nextCopyAt = Infinity;
    try {
      await fill(copy, files);
      return copy;
    } finally {
      copyMs = performance.now() - start;
      nextCopyAt = performance.now() + copyMs;
    }
  }

  async function take(): Promise<Copy> {
    while (idle.length === 0 && performance.now() < nextCopyAt) await sleep(POLL_MS);
    const copy = idle.pop();
    if (!copy) return make();
    nextCopyAt = Math.max(nextCopyAt, performance.now() + copyMs);
    try {
      await fill(copy, await removeTraces(copy, files, folders));
      return copy;
    } catch {
      // A script can leave what Node cannot remove, such as a path that is too long.
      return make();
    }
  }

  function giveBack(copy: Copy, place: string): void {
    try {
      if (!inspect(place)?.isDirectory()) return;
      renameSync(place, copy.root);
      idle.push(copy);
    } catch {
      // A copy that the script made unmovable goes with the rest of its run.
    }
  }

  return async (place, use) => {
    const copy = await take();
    // macOS fences by path, so a process that an earlier script left behind cannot follow.
    renameSync(copy.root, place);
    return use(undefined).finally(() => giveBack(copy, place));
  };
}

async function fill({ root, stamps }: Copy, files: Files): Promise<void> {
  await writeAll(root, files);
  // Dated back, a file shows a write however coarse its file system's clock is.
  const past = new Date(Date.now() - 60_000);
  await inBatches(files.keys(), (path) => {
    lutimesSync(`${root}/${path}`, past, past);
    stamps.set(path, stampOf(`${root}/${path}`));
  });
}

function stampOf(path: string): string | undefined {
  const stats = inspect(path);
  return stats && `${stats.ino} ${stats.mode} ${stats.size} ${stats.mtimeMs} ${stats.ctimeMs}`;
}

/** Removes all that a run added or touched, and returns the files that are then missing. */
async function removeTraces({ root, stamps }: Copy, files: Files, folders: Set<string>) {
  const missing = new Map(files);
  const traces: string[] = [];
  const queue = [""];
  await inBatches(queue, (prefix) => {
    chmodSync(join(root, prefix), 0o755);
    for (const entry of readdirSync(join(root, prefix), { withFileTypes: true })) {
      const path = prefix + entry.name;
      if (entry.isDirectory() && folders.has(path)) queue.push(`${path}/`);
      else if (stamps.has(path) && stamps.get(path) === stampOf(`${root}/${path}`)) {
        missing.delete(path);
      } else traces.push(path);
    }
  });
  for (const path of traces) {
    // This throws for a name that is not UTF-8, which removing would pass over.
    lstatSync(join(root, path));
    await removeAll(join(root, path));
  }
  return missing;
}
