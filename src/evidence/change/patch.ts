import { cp, mkdir } from "node:fs/promises";
import { join } from "node:path";
import { TribunalError } from "../../system/error.ts";
import { limits, tooLarge } from "../../system/limits.ts";
import { inspect } from "../../system/paths.ts";
import { git, runGit, splitEntries } from "../git.ts";
import { describeFile, type LeftOut, type Tree } from "../project-files.ts";
import { holdsSecrets } from "../secret-files.ts";
import { WHY } from "../source-file.ts";
import type { Comparison } from "./comparison.ts";

interface Patching {
  project: string;
  tree: Tree;
  /** A folder of the caller's, in which the patched files stay. */
  folder: string;
  /** Names the patch in errors, as in "The patch". */
  what: string;
}

type Apply = (...flags: string[]) => ReturnType<typeof runGit>;

/** To be tried in turn. In reverse, a patch fits the tree that it was already applied to. */
const WAYS = [[], ["--reverse"], ["--ignore-whitespace"], ["--ignore-whitespace", "--reverse"]];

/** The tree as a patch leaves it, made in a scratch repository of the files that it touches. */
export async function applyPatch(
  text: string,
  { project, tree, folder, what }: Patching,
): Promise<{ tree: Tree; comparison: Comparison }> {
  if (Buffer.byteLength(text) > limits.diffBytes) {
    throw tooLarge(what, limits.diffBytes, "Split it into smaller patches.");
  }
  const patch = normalise(text);
  const cwd = join(folder, "files");
  const gitDir = join(folder, "git");
  const env = { GIT_DIR: gitDir, GIT_WORK_TREE: cwd };
  const options = { env, config: { "core.autocrlf": "false" } };
  await mkdir(cwd, { recursive: true });
  await git(folder, ["init", "--bare", "--template=", gitDir]);

  const apply = (...flags: string[]) =>
    runGit(cwd, ["apply", "--whitespace=nowarn", ...flags], { ...options, input: patch });
  const record = async () => {
    await git(cwd, ["add", "--all", "--force"], options);
    return (await git(cwd, ["write-tree"], options)).trim();
  };
  const comparing = (sides: string[], leftOut: LeftOut[]) => ({ cwd, gitDir, env, sides, leftOut });

  if (!patch.trim()) return { tree, comparison: comparing(["--cached", await record()], []) };

  const { flags, paths, leftOut } = await readPatch(patch, apply, project, what);
  for (const file of paths.flatMap((path) => tree.get(path) ?? [])) {
    if (file.kind === "unreadable") continue;
    await cp(file.origin, join(cwd, file.path), { verbatimSymlinks: true });
  }
  const found = await record();

  let complaint = "";
  for (const way of WAYS) {
    const { code, stderr } = await apply(...flags, ...way);
    complaint ||= stderr;
    if (code !== 0) continue;
    const made = await record();
    return way.includes("--reverse")
      ? { tree, comparison: comparing([made, found], leftOut) }
      : { tree: overlay(tree, paths, cwd), comparison: comparing([found, made], leftOut) };
  }
  const next = "Check out the commit that it was made from, or make it again.";
  throw new TribunalError("input", `${what} does not apply: ${quote(complaint)}`, next);
}

/** Undoes what an editor or a clipboard did. A patch of a CRLF file has no CR in its headers. */
function normalise(text: string): string {
  const savedOnWindows = /^(diff --git|\+\+\+) [^\n]*\r\n/m.test(text);
  const patch = text.replace(/^\uFEFF/, "").replaceAll("\r\n", savedOnWindows ? "\n" : "\r\n");
  return patch.endsWith("\n") ? patch : `${patch}\n`;
}

/** The paths that a patch touches, and the flags that make git read it that way. */
async function readPatch(patch: string, apply: Apply, project: string, what: string) {
  const list = async (depth: number) => {
    const entries: string[] = [];
    // Each direction gives one of a renamed file's two names.
    for (const direction of [[], ["--reverse"]]) {
      const { code, stdout, stderr } = await apply(`-p${depth}`, "--numstat", "-z", ...direction);
      if (code !== 0) {
        const next = "Pass a whole unified diff, such as git diff prints.";
        throw new TribunalError(
          "input",
          `${what} cannot be read as a diff: ${quote(stderr)}`,
          next,
        );
      }
      entries.push(...splitEntries(stdout));
    }
    return new Map(entries.map((entry) => [entry.replace(/^\S+\t\S+\t/, ""), entry[0] === "-"]));
  };

  let depth = lacksPrefixes(patch) ? 0 : 1;
  let touched = await list(depth);

  // In a subfolder, git diff still names files from the top of the repository.
  const prefix = (await runGit(project, ["rev-parse", "--show-prefix"])).stdout.trim();
  if (prefix && [...touched.keys()].every((path) => path.startsWith(prefix))) {
    depth += prefix.split("/").length - 1;
    touched = await list(depth);
  }

  const hasBinaryData = patch.includes("\nGIT binary patch\n");
  const paths: string[] = [];
  const leftOut: LeftOut[] = [];
  for (const [path, binary] of touched) {
    if (holdsSecrets(path)) leftOut.push({ path, why: WHY.secret });
    else if (binary && !hasBinaryData) leftOut.push({ path, why: WHY.notInPatch });
    else paths.push(path);
  }
  const excluded = leftOut.map(({ path }) => `--exclude=${path.replace(/[\\*?[]/g, "\\$&")}`);
  return { flags: [`-p${depth}`, ...excluded], paths, leftOut };
}

/** Whether its headers name files without `a/` and `b/`, or two other folders, before them. */
function lacksPrefixes(patch: string): boolean {
  if (patch.includes("diff --git ")) return /^diff --git (.{1,4096}) \1$/m.test(patch);
  const [, before = "", after = ""] = /^--- ([^\t\n]+).*\n\+\+\+ ([^\t\n]+)/m.exec(patch) ?? [];
  return before.startsWith(after) || !after.includes("/");
}

function overlay(tree: Tree, paths: string[], folder: string): Tree {
  const patched = new Map(tree);
  for (const path of paths) {
    const origin = join(folder, path);
    const stats = inspect(origin);
    if (stats && !stats.isDirectory()) patched.set(path, describeFile(path, origin, stats));
    else patched.delete(path);
  }
  return patched;
}

function quote(stderr: string): string {
  return stderr
    .replace(/^(error|fatal): | \(allow with .*/gm, "")
    .trim()
    .replaceAll("\n", "; ");
}
