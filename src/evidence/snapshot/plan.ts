import { z } from "zod";
import { Change, Patch } from "../change/change.ts";

/** What goes into a snapshot. */
export const SnapshotPlan = z.object({
  project: z.string(),
  /** False for `--no-project`. */
  wholeProject: z.boolean(),
  /** For a home folder that is a repository. */
  trackedOnly: z.boolean().optional(),
  /** What to read first: absolute paths of files or folders, which may be outside the project. */
  files: z.array(z.string()),
  /** Ignored paths to add. */
  include: z.array(z.string()),
  history: z.boolean(),
  /** Texts by file name, such as the brief or a diff. */
  extras: z.record(z.string(), z.string()),
  /** The names of the extras to read first. */
  firstExtras: z.array(z.string()).optional(),
  /** More files for a seat that cannot open any, as far as they fit its prompt. */
  forChat: z.array(z.string()).optional(),
  /** The snapshot is the tree as this change leaves it. */
  change: Change.optional(),
  /** Of that change: each renamed file's new path and its old one. */
  renames: z.array(z.tuple([z.string(), z.string()])).optional(),
  /** Patches by name, each applied in a folder of its own. */
  candidates: z.record(z.string(), z.union([Patch, z.string()])).optional(),
});

export type SnapshotPlan = z.infer<typeof SnapshotPlan>;
