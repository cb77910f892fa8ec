/** Files that citations are checked against: a snapshot, a working tree or a commit. */
export interface Source {
  /** The folders inside which a cited path may be absolute. */
  readonly roots: readonly string[];
  /** Every file by its real path, with `/`, the unreadable ones too. */
  readonly paths: readonly string[];
  /** Paths under which seats see a file, where that is not its real path. */
  readonly aliases?: ReadonlyMap<string, string>;
  /** Whether its texts have their secrets masked already, as seats saw them. */
  readonly isMasked?: boolean;
  /** `path` is one of `paths`. */
  read(path: string): Promise<SourceFile>;
  /** Why a path that is not in `paths` cannot be read though it exists, as when it is ignored. */
  leftOut?(path: string): Promise<string | undefined>;
  /** In a review: the file as it was before the change, so that a removed line can be quoted. */
  readBefore?(path: string): Promise<string | undefined>;
}

export type SourceFile =
  | { kind: "text"; text: string }
  | { kind: "unreadable"; why: string }
  /** A link that leaves the project. */
  | { kind: "out-of-bounds" }
  /** Only `readBefore` has it. */
  | { kind: "deleted" };
