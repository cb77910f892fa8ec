import { mkdirSync, statSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { messageOf, systemCode, TribunalError } from "../../system/error.ts";
import { inspect } from "../../system/paths.ts";
import { tipOf } from "../change/change.ts";
import type { LeftOut } from "../project-files.ts";
import { type Masking, maskValue } from "../secrets.ts";
import type { Source } from "../source.ts";
import { WHY } from "../source-file.ts";
import { type Contents, chooseContents } from "./contents.ts";
import { writeLink } from "./copy.ts";
import { keepExtras, readHistory } from "./extras.ts";
import { foldersOf, openFolders, removeAll, sealFolders } from "./folders.ts";
import { findChanged, putBack } from "./integrity.ts";
import { type Entry, layout, type Manifest, readManifest, writeManifest } from "./manifest.ts";
import { maskCopies, recallMasking } from "./masking.ts";
import { copyAll } from "./parallel-copy.ts";
import type { SnapshotPlan } from "./plan.ts";
import { sourceOf } from "./snapshot-source.ts";

/** The frozen copy of the project that seats read. */
export interface Snapshot {
  /** Holds `root` and all else that goes when the snapshot is removed. */
  readonly folder: string;
  /** What seats read. */
  readonly root: string;
  /** The files as they are now: after `add`, this is a new object. */
  readonly source: Source;
  /** The `--file` paths, as seats see them. */
  readonly named: string[];
  readonly leftOut: LeftOut[];
  /** How many different secrets were masked, and in which files. */
  readonly masked: { count: number; files: string[] };
  /** Masks every string of a value as the files were masked, the project's passwords included. */
  mask<T>(value: T): Promise<T>;
  /** The paths that were edited, added or removed since it was taken. */
  changed(): Promise<string[]>;
  /** Undoes such changes, from originals that still have the same hash. */
  restore(): Promise<void>;
  /** Adds texts by file name. Adding the same again changes nothing. */
  add(extras: Record<string, string>): Promise<void>;
  /** Every file and link, under its real path and its alias. */
  readonly entries: readonly Entry[];
  /** In a review: the paths that the change touches, and the folder of their old files. */
  readonly before?: { touched: string[]; folder: string };
}

/**
 * Replaces whatever is in `folder`. `store` is the folder of all runs and snapshots: nothing in it
 * is copied, should it lie inside the project.
 */
export async function takeSnapshot(
  plan: SnapshotPlan,
  folder: string,
  store = folder,
): Promise<Snapshot> {
  const home = resolve(folder);
  await removeSnapshot(home);
  try {
    const { manifest, masking } = await storing(home, () => fill(plan, home, store));
    return snapshotOf(home, manifest, masking);
  } catch (error) {
    await removeSnapshot(home);
    throw error;
  }
}

/** Nothing, if it is not there or was never completed. */
export async function openSnapshot(folder: string): Promise<Snapshot | undefined> {
  const manifest = readManifest(folder);
  return manifest && snapshotOf(resolve(folder), manifest);
}

export function removeSnapshot(folder: string): Promise<void> {
  return storing(folder, async () => {
    if (!inspect(folder)) return;
    // The manifest goes first, so that half a snapshot is never opened.
    await removeAll(layout(folder).manifest);
    await removeAll(folder);
  });
}

async function fill(plan: SnapshotPlan, folder: string, store: string) {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const { root, manifest: manifestPath } = layout(folder);
  const contents = await chooseContents(plan, folder, store);
  const history = plan.history ? await readHistory(plan.project, tipOf(plan.change)) : {};
  const { entries: copies, unread } = await copyIn(root, contents.files, contents.links);
  const { masked, masking } = await maskCopies(folder, copies);
  const extras = await keepExtras({ ...history, ...plan.extras }, folder, masking);
  const entries = [...copies, ...(await copyIn(root, extras, [])).entries];
  sealFolders(root, foldersOf(entries.map(({ alias }) => alias)));

  // The time comes from a file, since the clock of a file system may not be this machine's.
  writeFileSync(`${manifestPath}.new`, "");
  const manifest: Manifest = {
    format: 1,
    project: resolve(plan.project),
    entries,
    named: contents.named,
    leftOut: [...contents.leftOut, ...unread],
    before: contents.before,
    added: contents.added,
    masked,
    sealed: statSync(`${manifestPath}.new`).ctimeMs,
  };
  writeManifest(folder, manifest);
  return { manifest, masking };
}

async function copyIn(root: string, files: Contents["files"], links: Contents["links"]) {
  const entries: Entry[] = [];
  const unread: LeftOut[] = [];
  await openFolders(root, foldersOf(links.map(({ alias }) => alias)));

  const copied = await copyAll(
    files.map(({ origin, alias, executable }) => ({
      from: origin,
      to: `${root}/${alias}`,
      executable,
    })),
  );
  for (const [index, { kind, path, alias, origin, executable }] of files.entries()) {
    const copy = copied.get(index);
    if (copy)
      entries.push({ kind, path, alias, origin, executable, size: copy.size, hash: copy.hash });
    else unread.push({ path, why: WHY.denied });
  }
  for (const link of links) {
    writeLink(root, link.alias, link.target.alias);
    entries.push(link);
  }
  return { entries, unread };
}

function snapshotOf(folder: string, taken: Manifest, known?: Masking): Snapshot {
  const { root } = layout(folder);
  let manifest = taken;
  let source: Source | undefined;
  let adding: Promise<unknown> = Promise.resolve();
  const masking = async () => (known ??= await recallMasking(taken));

  async function add(extras: Record<string, string>): Promise<void> {
    for (const entry of await keepExtras(extras, folder, await masking())) {
      const old = manifest.entries.find(({ alias }) => alias === entry.alias);
      if (old?.kind === "file" && old.hash === entry.hash) continue;
      await putBack(root, [entry.alias], [entry]);
      const entries = [...manifest.entries.filter((other) => other !== old), entry];
      manifest = { ...manifest, entries };
      writeManifest(folder, manifest);
      source = undefined;
    }
  }

  return {
    folder,
    root,
    named: manifest.named,
    leftOut: manifest.leftOut,
    masked: { count: taken.masked?.count ?? 0, files: taken.masked?.files ?? [] },
    mask: async (value) => (await maskValue(value, await masking())).value,
    get source() {
      source ??= sourceOf(folder, manifest);
      return source;
    },
    changed: () => storing(folder, () => findChanged(root, manifest)),
    restore: () =>
      storing(folder, async () =>
        putBack(root, await findChanged(root, manifest), manifest.entries),
      ),
    add(extras) {
      const added = adding.then(() => storing(folder, () => add(extras)));
      adding = added.catch(() => {});
      return added;
    },
    get entries() {
      return manifest.entries;
    },
    before: manifest.added && {
      touched: [...manifest.added, ...manifest.before.flat()],
      folder: layout(folder).before,
    },
  };
}

/** Turns what the disk refuses into an error that says what to do. */
export async function storing<T>(folder: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (cause) {
    const code = systemCode(cause);
    if (!code) throw cause;
    const isFull = code === "ENOSPC" || code === "EDQUOT";
    const [why, mend] = isFull
      ? ["the disk is full", "Free some space"]
      : [messageOf(cause), "Check that folder"];
    const problem = `The snapshot in ${folder} cannot be kept: ${why}.`;
    const next = `${mend}, or set TRIBUNAL_HOME to another place.`;
    throw new TribunalError("store", problem, next, { cause });
  }
}
