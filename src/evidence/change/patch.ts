import { cp, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { dirname, join, posix } from "node:path";
import { TribunalError } from "../../system/error.ts";
import { limits } from "../../system/limits.ts";
import { inspect, realPath } from "../../system/paths.ts";
import { readInput } from "../../system/text-file.ts";
import { runGit, splitEntries } from "../git.ts";
import { FILE_MODE } from "../git-objects.ts";
import { describeFile, type Tree } from "../project-files.ts";
import { findWithheld } from "../withheld.ts";
import type { Omission, Patch } from "./change.ts";
import { byPath, type Comparison, type Difference, differencesOf } from "./comparison.ts";
import { isAsset } from "./file-kinds.ts";
import { type ScratchRepository, scratchRepository } from "./scratch-repository.ts";
import { readSeries, type Series } from "./series.ts";
import { type Listing, listFiles } from "./version.ts";

interface Patching {
  project: string;
  /** The files on disk. */
  tree: Tree;
  /** A folder of the caller's, in which the patched files stay. */
  folder: string;
  /** Names the patch in errors, as in "The patch". */
  what: string;
}

/** In reverse, a patch fits the tree that it was already applied to. */
interface Way {
  /** The file of each step, in the order in which they are applied. */
  files: string[];
  reverse: boolean;
  flags: string[];
}

/** So many names fit a command line on every system. */
const STEPS_AT_ONCE = 2000;
const COUNTS = /^\S+\t\S+\t/;
const UNKNOWN = { mode: FILE_MODE, id: "" };

/** Reads a patch file, or stdin for `-`. It is kept as bytes, as the files that it edits are. */
export async function readPatchFile(path: string, what: string, signal?: AbortSignal) {
  const bytes = await readInput(path, what, limits.patchBytes, signal);
  if (bytes.subarray(0, 16).includes(0)) {
    const problem = `${what} ${path} is binary, or in an encoding such as UTF-16.`;
    throw new TribunalError("input", problem, "Write it with git diff --output=FILE.");
  }
  if (bytes.subarray(0, 2).toString() === "\x1b[") {
    const problem = `${what} ${path} has a terminal's colour codes in it.`;
    throw new TribunalError("input", problem, "Write it with git diff --no-color.");
  }
  return { text: bytes.toString("latin1"), encoding: "latin1" } satisfies Patch;
}

export function seriesOf({ text, encoding }: Patch): Series {
  return readSeries(Buffer.from(text, encoding).toString("latin1"));
}

/** Applies a patch to copies of the files that it touches, and compares them with the originals. */
export async function comparePatched(patch: Patch, patching: Patching): Promise<Comparison> {
  const { project, tree, folder } = patching;
  const prefix = (await runGit(project, ["rev-parse", "--show-prefix"])).stdout.trim();
  const comparing = (differences: Difference[], result: Comparison["result"]): Comparison => ({
    differences: differences.sort(byPath),
    result,
    prefix,
    readBase: (paths) => readBase(patching, prefix, differences, paths),
  });
  const asOnDisk = { keeps: () => true, others: new Map() };
  if (!patch.text.trim()) return comparing([], asOnDisk);

  const series = seriesOf(patch);
  const repository = await scratchRepository(folder);
  const files = await writeSteps(series, folder);
  const { flags, paths, withheld } = await survey(series, files, repository, prefix, patching);
  const found = listFiles(paths.flatMap((path) => tree.get(path) ?? []));

  let complaint = "";
  let fits = false;
  for (const way of waysOf(series, files, found)) {
    await startFrom(found, repository.cwd);
    const { failure } = await apply(repository, way.files, [...flags, ...way.flags]);
    complaint ||= failure ?? "";
    if (failure !== undefined) continue;

    const made = listFiles(filesIn(repository.cwd, paths));
    const differences = way.reverse ? differencesOf(made, found) : differencesOf(found, made);
    // A change of mode fits whether or not it was made already.
    fits = true;
    if (differences.length === 0) continue;
    const patched = { keeps: (path: string) => !found.has(path), others: made };
    return comparing([...differences, ...withheld], way.reverse ? asOnDisk : patched);
  }
  if (fits) return comparing(withheld, asOnDisk);
  const next = "Check out the commit that it was made from, or make it again.";
  throw new TribunalError("input", `${patching.what} does not apply: ${complaint}`, next);
}

async function writeSteps({ steps }: Series, folder: string): Promise<string[]> {
  for (const [index, { sections }] of steps.entries()) {
    await writeFile(join(folder, String(index)), sections.join(""), "latin1");
  }
  return steps.map((_, index) => `../${index}`);
}

/** The paths that a series touches, those that are not to be applied, and the flags for git. */
async function survey(
  series: Series,
  files: string[],
  repository: ScratchRepository,
  prefix: string,
  { project, what }: Patching,
) {
  const list = async (depth: number, ...flags: string[]) => {
    const { output, failure } = await apply(repository, files, [
      ...[`-p${depth}`, "--numstat", "-z"],
      ...flags,
    ]);
    if (failure === undefined) return splitEntries(output).map((row) => row.replace(COUNTS, ""));
    const next = "Pass a whole unified diff, such as git diff prints.";
    throw new TribunalError("input", `${what} cannot be read as a diff: ${failure}`, next);
  };

  let { depth } = series;
  let targets = await list(depth);
  // In a subfolder, git diff still names files from the top of the repository.
  if (prefix && targets.every((path) => path.startsWith(prefix))) {
    depth += prefix.split("/").length - 1;
    targets = await list(depth);
  }

  // In reverse, git gives the old name of a file that is renamed or copied.
  const touched = [...new Set([...targets, ...(await list(depth, "--reverse"))])];
  const secret = await findWithheld(project, touched);
  const isSecret = (path: string) => secret.has(path) && secret.get(path) !== "record";

  const sections = series.steps.flatMap((step) => step.sections);
  const withheld = new Map<string, Difference>();
  for (const [index, path] of targets.entries()) {
    const section = sections.length === targets.length ? (sections[index] ?? "") : "";
    const omitted = isSecret(path) ? "secret" : whyBare(path, section);
    if (!omitted) continue;
    const side = (isAbsent: boolean) => (isAbsent ? undefined : { ...UNKNOWN });
    const { before } = withheld.get(path) ?? { before: side(section.includes("\nnew file mode ")) };
    const after = side(section.includes("\ndeleted file mode "));
    withheld.set(path, { path, before, after, omitted });
  }

  for (const name of series.mentioned) {
    const path = name.split("/").slice(depth).join("/") || name;
    const [before, after] = [{ ...UNKNOWN }, { ...UNKNOWN }];
    if (!targets.includes(path)) withheld.set(path, { path, before, after, omitted: bare(path) });
  }

  const excluded = [...withheld.keys()].map((path) => path.replace(/[\\*?[]/g, "\\$&"));
  return {
    flags: [`-p${depth}`, ...excluded.map((pattern) => `--exclude=${pattern}`)],
    paths: touched.filter((path) => !withheld.has(path) && !isSecret(path)),
    withheld: [...withheld.values()].filter(({ before, after }) => before ?? after),
  };
}

/** Why a part of a patch says that a file changed, and not how. */
function whyBare(path: string, section: string): Omission | undefined {
  if (!section.startsWith("diff --git ")) return undefined;
  if (/\n(?:index \S+|new file mode|deleted file mode) 160000\n/.test(section)) return "submodule";
  return section.includes("\nBinary files ") ? bare(path) : undefined;
}

function bare(path: string): Omission {
  return isAsset(path) ? "binary" : "not-in-patch";
}

/** Every way in which the series may fit the files that were `found`, the likeliest first. */
function waysOf(series: Series, files: string[], found: Listing): Way[] {
  const orders = series.isLog ? [files.toReversed(), files] : [files];
  const directions = seemsApplied(series, found) ? [true, false] : [false, true];
  const context = series.hasContext ? [] : ["--unidiff-zero"];
  return [[], ["--ignore-whitespace"]].flatMap((lenience) =>
    directions.flatMap((reverse) =>
      orders.map((order) => ({
        files: reverse ? order.toReversed() : order,
        reverse,
        flags: [...context, ...lenience, ...(reverse ? ["--reverse"] : [])],
      })),
    ),
  );
}

/** Some hunks fit a second time. The ids in git's headers tell which side is on disk. */
function seemsApplied({ steps }: Series, found: Listing): boolean {
  const onDisk = new Set([...found.values()].map(({ id }) => id.slice(0, 7)));
  let lead = 0;
  for (const section of steps.flatMap(({ sections }) => sections)) {
    const [, before = "", after = ""] = /\nindex (\w{7})\w*\.\.(\w{7})/.exec(section) ?? [];
    lead += Number(onDisk.has(after)) - Number(onDisk.has(before));
  }
  return lead > 0;
}

async function apply({ cwd, env }: ScratchRepository, files: string[], flags: string[]) {
  let output = "";
  for (let at = 0; at < files.length; at += STEPS_AT_ONCE) {
    const args = ["apply", "--whitespace=nowarn", ...flags, ...files.slice(at, at + STEPS_AT_ONCE)];
    const { code, stdout, stderr } = await runGit(cwd, args, { env });
    output += stdout;
    if (code === 0) continue;
    const words = stderr.replace(/^(error|fatal): | \(allow with .*/gm, "");
    return { output, failure: words.trim().replaceAll("\n", "; ") };
  }
  return { output };
}

async function startFrom(found: Listing, folder: string): Promise<void> {
  await rm(folder, { recursive: true });
  await mkdir(folder);
  for (const [path, { file }] of found) {
    if (file) await cp(file, join(folder, path), { verbatimSymlinks: true });
  }
}

/** A patch may put a link where a folder was, and nothing is read through it. */
function filesIn(folder: string, paths: readonly string[]) {
  const real = realPath(folder) ?? folder;
  return paths
    .map((path) => describeFile(path, join(real, path)))
    .filter(({ origin }) => realPath(dirname(origin)) === dirname(origin));
}

async function readBase(
  { project, tree }: Patching,
  prefix: string,
  differences: Difference[],
  paths: readonly string[],
) {
  // A stranger's config may name the paths, so nothing is read that is ignored or linked to.
  const onDisk = async (name: string) => {
    if (!name.startsWith("../")) return tree.get(name)?.origin;
    if (posix.join(prefix, name).startsWith("../")) return undefined;
    const file = join(project, name);
    if (realPath(file) !== file) return undefined;
    return (await runGit(project, ["check-ignore", name])).code === 1 ? file : undefined;
  };
  const changed = new Map(differences.map(({ path, before }) => [path, before]));
  const texts = new Map<string, Buffer>();
  for (const path of paths) {
    const name = posix.normalize(path);
    const file = changed.has(name) ? changed.get(name)?.file : await onDisk(name);
    if (file && inspect(file)?.isFile()) texts.set(path, await readFile(file));
  }
  return texts;
}
