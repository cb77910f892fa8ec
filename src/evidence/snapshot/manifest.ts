import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { systemCode, TribunalError } from "../../system/error.ts";

const names = {
  /** The real path, which citations show. */
  path: z.string(),
  /** The path in the snapshot. */
  alias: z.string(),
};

const FileEntry = z.object({
  ...names,
  kind: z.literal("file"),
  /** The file that it was copied from. */
  origin: z.string(),
  size: z.number(),
  executable: z.boolean(),
  hash: z.string(),
});

const LinkEntry = z.object({ ...names, kind: z.literal("link"), target: z.object(names) });

/** How many different secrets were masked, in which files, and what the masks are made with. */
const Masked = z.object({ count: z.number(), files: z.array(z.string()), key: z.string() });

/** What a snapshot holds. It is written last, so a snapshot that has one is complete. */
const Manifest = z.object({
  format: z.literal(1),
  project: z.string(),
  entries: z.array(z.discriminatedUnion("kind", [FileEntry, LinkEntry])),
  named: z.array(z.string()),
  leftOut: z.array(z.object({ path: z.string(), why: z.string() })),
  /** In a review: each changed path, with the path of its old text. */
  before: z.array(z.tuple([z.string(), z.string()])),
  /** In a review: the paths that the base does not have. */
  added: z.array(z.string()).optional(),
  masked: Masked.optional(),
  /** When it was complete, by the clock of its own file system. */
  sealed: z.number(),
});

export type Manifest = z.infer<typeof Manifest>;
export type Masked = z.infer<typeof Masked>;
export type FileEntry = z.infer<typeof FileEntry>;
export type LinkEntry = z.infer<typeof LinkEntry>;
export type Entry = FileEntry | LinkEntry;

/** The parts of a snapshot's folder. Seats are shown only `root`. */
export function layout(folder: string) {
  return {
    root: join(folder, "project"),
    /** Originals of the files that the project does not have on disk. */
    originals: join(folder, "originals"),
    before: join(folder, "before"),
    manifest: join(folder, "manifest.json"),
  };
}

export function writeManifest(folder: string, manifest: Manifest): void {
  const path = layout(folder).manifest;
  writeFileSync(`${path}.new`, JSON.stringify(manifest));
  renameSync(`${path}.new`, path);
}

export function readManifest(folder: string): Manifest | undefined {
  const path = layout(folder).manifest;
  try {
    return Manifest.parse(JSON.parse(readFileSync(path, "utf8")));
  } catch (cause) {
    if (systemCode(cause) === "ENOENT") return undefined;
    const problem = `The snapshot's list of files, ${path}, cannot be read.`;
    throw new TribunalError("store", problem, "Start a new run.", { cause });
  }
}
