import { isUtf8 } from "node:buffer";
import { posix } from "node:path";
import { formatBytes, limits } from "../../system/limits.ts";
import { typedText } from "../../system/text-file.ts";
import { NEVER_A_FILE } from "../project-files.ts";
import { EXTRAS } from "../snapshot/alias.ts";
import { findWithheld, WITHHELD } from "../withheld.ts";
import type { Comparison } from "./comparison.ts";

/** The folder of the rules among a snapshot's extras. */
export const RULES_FOLDER = "rules";

export const rulePath = (path: string) => `${EXTRAS}/${RULES_FOLDER}/${path}`;

const USUAL_NAMES = ["REVIEW.md", "AGENTS.md", "CLAUDE.md"];

export interface RuleFiles {
  /** By path from the repository's root. */
  texts: Map<string, string>;
  notes: string[];
}

/**
 * The project's rules as the base has them, so that a change cannot rewrite its own: the files that
 * are `named`, or else the usual ones above the `changed` paths. Both start at the project.
 */
export async function readRuleFiles(
  project: string,
  { readBase, prefix }: Pick<Comparison, "readBase" | "prefix">,
  changed: readonly string[],
  named?: readonly string[],
): Promise<RuleFiles> {
  const fromRoot = (path: string) => posix.join(prefix, path);
  const wanted = (named?.map(fromRoot) ?? usualFiles(changed.map(fromRoot))).map((path) => ({
    path,
    local: posix.relative(`/${prefix}`, `/${path}`),
    isFit: !NEVER_A_FILE.test(path) && !/[\\\p{Cc}]/u.test(path),
  }));
  const found = await readBase(wanted.filter(({ isFit }) => isFit).map(({ local }) => local));
  const withheld = await findWithheld(project, [...found.keys()]);

  const rules: RuleFiles = { texts: new Map(), notes: [] };
  let room = limits.rulesBytes;
  for (const { path, local, isFit } of wanted) {
    const leaveOut = (why: string) =>
      rules.notes.push(`The rules ${path} were left out, as ${why}.`);
    const bytes = isFit ? found.get(local) : undefined;
    const kind = withheld.get(local);
    if (!bytes) {
      if (named) leaveOut("the base has no such file");
    } else if (kind) {
      leaveOut(WITHHELD[kind]);
    } else if (!isUtf8(bytes) || bytes.includes(0)) {
      leaveOut("that file is not UTF-8 text");
    } else {
      // CLAUDE.md is often a link to AGENTS.md, or a copy.
      const text = typedText(bytes, path);
      if (!text.trim() || hasTwin(rules.texts, path, text)) continue;
      if (bytes.length > room) {
        leaveOut(`all rules together may take ${formatBytes(limits.rulesBytes)}`);
        continue;
      }
      room -= bytes.length;
      rules.texts.set(path, text);
    }
  }
  return rules;
}

/** Those written for reviewers come first, and then the most general. */
function usualFiles(changed: readonly string[]): string[] {
  const folders = new Set(
    changed.flatMap((path) => {
      const steps = path.split("/");
      return steps.map((_, depth) => steps.slice(0, depth).join("/"));
    }),
  );
  const depthOf = (path: string) => path.split("/").length;
  const rankOf = (path: string) => (posix.basename(path) === USUAL_NAMES[0] ? 0 : 1);
  return [...folders]
    .flatMap((folder) => USUAL_NAMES.map((name) => posix.join(folder, name)))
    .sort((a, b) => rankOf(a) - rankOf(b) || depthOf(a) - depthOf(b));
}

function hasTwin(texts: RuleFiles["texts"], path: string, text: string): boolean {
  const folder = posix.dirname(path);
  return [...texts].some(([other, its]) => its === text && posix.dirname(other) === folder);
}
