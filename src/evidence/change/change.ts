import { z } from "zod";
import { formatBytes, limits } from "../../system/limits.ts";
import { isAsset } from "./file-kinds.ts";

/** With `latin1`, each character of `text` is one byte of the file. */
export const Patch = z.object({ text: z.string(), encoding: z.literal("latin1").optional() });

export type Patch = z.infer<typeof Patch>;

/** What a review is about. */
export const Change = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("uncommitted") }),
  z.object({ kind: z.literal("staged") }),
  /** From the commit `ref` to the files on disk. */
  z.object({ kind: z.literal("base"), ref: z.string() }),
  /** From one commit, or the empty tree, to another. Both are ids. */
  z.object({ kind: z.literal("commits"), from: z.string(), to: z.string() }),
  Patch.extend({ kind: z.literal("patch") }),
]);

export type Change = z.infer<typeof Change>;

/** The last commit that seats may know of. */
export function tipOf(change: Change | undefined): string {
  return change?.kind === "commits" ? change.to : "HEAD";
}

/** Why the diff has no lines of a changed file. */
export const Omission = z.enum([
  "excluded",
  "lockfile",
  "generated",
  "binary",
  "secret",
  "encrypted",
  "record",
  "too-large",
  "unreadable",
  "not-in-patch",
  "submodule",
]);

export type Omission = z.infer<typeof Omission>;

/** Each ends the sentence "It is not in the diff, as …". */
export const OMISSIONS: Record<Omission, string> = {
  excluded: "you left it out",
  lockfile: "it is a lockfile",
  generated: "it is marked as generated",
  binary: "it is binary",
  secret: "it holds secrets",
  encrypted: "git stores it encrypted; if it was only touched, `git status` clears this",
  record: "it is a script among the records of a run",
  "too-large": `it is over ${formatBytes(limits.fileBytes)}`,
  unreadable: "it cannot be read as UTF-8 text",
  "not-in-patch": "the patch does not hold its content",
  submodule: "it is a submodule of which only a commit id is here",
};

/** Whether nothing of its content may be kept, not even a hash. */
export const isConfidential = (omitted?: Omission) =>
  omitted === "secret" || omitted === "encrypted";

const Lines = z.array(z.object({ first: z.number().int(), last: z.number().int() }));

export const ChangedFile = z.object({
  path: z.string(),
  before: z.string().optional().describe("The old path of a renamed file."),
  status: z.enum(["added", "modified", "deleted", "renamed"]),
  binary: z.boolean(),
  omitted: Omission.optional().describe("Why the diff has none of its lines. Absent if shown."),
  lines: z
    .object({ removed: Lines, added: Lines })
    .optional()
    .describe("Of a file that is shown: removed lines by their old numbers, and added ones."),
  blobs: z
    .object({ before: z.string().optional(), after: z.string().optional() })
    .optional()
    .describe("Git's ids of its old and its new content."),
});

export type ChangedFile = z.infer<typeof ChangedFile>;

/** What a review knows of its change. */
export const ReviewedChange = z.object({
  description: z.string(),
  files: z.array(ChangedFile),
  branch: z.string().optional().describe("The branch that holds the change."),
  commit: z.string().optional().describe("The commit that was reviewed, or else `HEAD`."),
  base: z.string().optional().describe("The commit that the change starts from."),
  checkedOut: z
    .literal(false)
    .optional()
    .describe("Set if a `--check` ran on other files than these."),
  messages: z.array(z.string()).optional().describe("Its latest commit messages, oldest first."),
  rules: z.array(z.string()).optional().describe("The files of rules that seats were given."),
  lenses: z.array(z.string()).optional().describe("The concerns that each seat had to check."),
  pullRequest: z
    .object({ number: z.number().int(), title: z.string(), description: z.string() })
    .optional(),
});

export type ReviewedChange = z.infer<typeof ReviewedChange>;

const HARMLESS: readonly Omission[] = ["excluded", "lockfile", "generated", "binary"];

/** The files that seats should have read and could not. With any, a review is not `ship`. */
export function unreviewed(files: readonly ChangedFile[]) {
  return files.flatMap(({ path, binary, ...file }) => {
    // Format 1 stored only that git called a file binary, as it does source that was hidden.
    const omitted = file.omitted ?? (binary && !isAsset(path) ? "unreadable" : undefined);
    return omitted && !HARMLESS.includes(omitted)
      ? [{ path, omitted, why: OMISSIONS[omitted] }]
      : [];
  });
}

/** The name of the commit messages among a snapshot's extras. */
export const COMMITS_FILE = "commits.txt";

/** The name of the diff among a snapshot's extras. */
export const DIFF_FILE = "change.diff";
