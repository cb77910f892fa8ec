import { join, posix } from "node:path";
import { inspect } from "../system/paths.ts";
import { runGit, splitEntries } from "./git.ts";
import { readSourceFile } from "./source-file.ts";

/** In a filter's name or its command. */
const ENCRYPTS = /crypt|cipher|secret|sops|vault|strongbox|openssl|gpg|pgp|\b(r?age|kms)\b/i;

/** These store a pointer in place of the file, and hide nothing. */
const STORES_ELSEWHERE = /^(lfs|annex|fat|media)$/;

const SAMPLES = 5;
const SHORTEST_CIPHER = 16;

/** The paths whose plain text is on disk, while a filter such as git-crypt encrypts it for git. */
export async function findEncrypted(root: string, paths: readonly string[]): Promise<string[]> {
  const found: string[][] = [];
  for (const [prefix, own] of byRepository(root, paths)) {
    const folder = join(root, prefix);
    for (const [filter, filtered] of await byFilter(folder, own)) {
      if (await encrypts(folder, filter, filtered)) found.push(filtered.map((p) => prefix + p));
    }
  }
  return found.flat();
}

/** A submodule or a nested repository has attributes and filters of its own. */
function byRepository(root: string, paths: readonly string[]): Map<string, string[]> {
  const prefixes = new Map([[".", ""]]);
  const prefixOf = (folder: string): string => {
    const prefix =
      prefixes.get(folder) ??
      (inspect(`${root}/${folder}/.git`) ? `${folder}/` : prefixOf(posix.dirname(folder)));
    prefixes.set(folder, prefix);
    return prefix;
  };
  const groups = new Map<string, string[]>();
  for (const path of paths) {
    const prefix = prefixOf(posix.dirname(path));
    addTo(groups, prefix, path.slice(prefix.length));
  }
  return groups;
}

/** Empty where there is no repository. */
async function byFilter(folder: string, paths: string[]): Promise<Map<string, string[]>> {
  const { stdout } = await runGit(folder, ["check-attr", "-z", "--stdin", "--all"], {
    input: `${paths.join("\0")}\0`,
    // Or git makes a write of each answer.
    env: { GIT_FLUSH: "0" },
    maxOutputBytes: Infinity,
  });
  const fields = splitEntries(stdout);
  const groups = new Map<string, string[]>();
  for (let at = 0; at < fields.length; at += 3) {
    const [path = "", attribute, filter = ""] = fields.slice(at, at + 3);
    if (attribute === "filter" && !/^(un)?set$/.test(filter)) addTo(groups, filter, path);
  }
  return groups;
}

/** No filter is ever run. One of another name encrypts if git holds no word of its files. */
async function encrypts(folder: string, filter: string, paths: string[]): Promise<boolean> {
  if (STORES_ELSEWHERE.test(filter)) return false;
  if (ENCRYPTS.test(filter)) return true;
  const commands: string[] = [];
  for (const setting of ["clean", "process"]) {
    const args = ["config", "--get-all", `filter.${filter}.${setting}`];
    commands.push((await runGit(folder, args)).stdout);
  }
  // A folder on the way to the program may have any name.
  if (ENCRYPTS.test(commands.join(" ").replace(/\S*\//g, ""))) return true;

  let isHidden = false;
  for (const path of paths.slice(0, SAMPLES)) {
    const options = { maxOutputBytes: Infinity };
    const file = await readSourceFile(folder, path);
    if (file.kind !== "text") continue;
    const { stdout: stored } = await runGit(folder, ["cat-file", "blob", `:./${path}`], options);
    const words = new Set(wordsOf(file.text));
    if (wordsOf(stored).some((word) => words.has(word))) return false;
    isHidden ||= words.size > 0 && stored.length >= SHORTEST_CIPHER;
  }
  return isHidden;
}

const wordsOf = (text: string): string[] => text.match(/\p{L}{4,}/gu) ?? [];

function addTo(groups: Map<string, string[]>, key: string, path: string): void {
  const group = groups.get(key);
  if (group) group.push(path);
  else groups.set(key, [path]);
}
