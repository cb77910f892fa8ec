import { limits } from "../../system/limits.ts";
import { git, SUBMODULE_MODE } from "../git.ts";
import { FILE_MODE } from "../git-objects.ts";
import { textOf } from "../source-file.ts";
import { type ChangedFile, isConfidential, OMISSIONS } from "./change.ts";
import { byPath } from "./comparison.ts";
import type { ScratchRepository } from "./scratch-repository.ts";
import { diffTooLarge, type Texts } from "./texts.ts";

/** Has git compare the texts, in a repository that holds nothing else. */
export async function makeDiff(texts: readonly Texts[], repository: ScratchRepository) {
  const compared = texts.filter(({ omitted }) => !omitted || MAY_MOVE.includes(omitted));
  const pairs = await compare(compared, repository);
  const byName = new Map(texts.map((each) => [each.path, each]));

  const seen = new Set(pairs.flatMap(({ from, to }) => [from, to]));
  const rest = texts.filter(({ path }) => !seen.has(path));
  const files = [...pairs, ...rest.map(({ path }) => ({ from: path, to: path, text: "" }))]
    .map(({ from, to, text }) => ({ ...describe(byName.get(from), byName.get(to), text), text }))
    .sort(byPath);

  const listed = files.flatMap(oneLine).join("");
  const shown = files.map(({ omitted, text }) => (omitted ? "" : text)).join("");
  return {
    diff: listed && shown ? `${listed}\n${shown}` : listed + shown,
    files: files.map(({ text: _, ...file }): ChangedFile => file),
  };
}

/** Git pairs these by a stand-in, so that one that only moved is one entry. */
const MAY_MOVE = ["binary", "generated", "lockfile"];

/** A password that only the snapshot masks could be guessed from the hash of its file. */
const HASHES = /(?<=\n)index \w+\.\.\w+( 100\d+)?\n/g;

async function compare(texts: readonly Texts[], { cwd, env }: ScratchRepository) {
  const input = Buffer.concat([...commit("before", texts), ...commit("after", texts)]);
  await git(cwd, ["fast-import", "--quiet"], { env, input });

  const args = ["diff-tree", "-r", "-z", "--raw", "--patch", "--text", "--find-renames"];
  const size = ({ old, now }: Texts) => Math.max(old?.length ?? 0, now?.length ?? 0);
  const output = await git(cwd, [...args, "before", "after"], {
    env,
    encoding: "latin1",
    maxOutputBytes: limits.diffBytes + texts.reduce((sum, each) => sum + roomFor(each), 0),
    overflow: diffTooLarge(texts.map((each) => ({ ...each, size: size(each) }))),
  });

  const end = output.indexOf("\0\0") + 1;
  const rows = Buffer.from(output.slice(0, end), "latin1").toString().split("\0").slice(0, -1);
  const patch = textOf(Buffer.from(output.slice(end + 1), "latin1")).replace(HASHES, "");
  const sections = patch.split(/(?<=\n)(?=diff --git )/).values();
  const fields = rows.values();
  const next = (items: Iterator<string, undefined>) => items.next().value ?? "";

  const pairs: { from: string; to: string; text: string }[] = [];
  for (const row of fields) {
    const letter = row.charAt(row.lastIndexOf(" ") + 1);
    const from = next(fields);
    const to = letter === "R" ? next(fields) : from;
    // Between a file and a link, git prints a deletion and an addition.
    pairs.push({ from, to, text: next(sections) + (letter === "T" ? next(sections) : "") });
  }
  return pairs;
}

/** What git prints of a file that will not be in the diff: its raw entry, and any stand-in. */
function roomFor({ path, omitted }: Texts): number {
  return (omitted ? 400 : 100) + Buffer.byteLength(path) * (omitted ? 5 : 1);
}

/** One side as a commit, in the format of `git fast-import`. */
function* commit(side: "before" | "after", texts: readonly Texts[]): Generator<Buffer> {
  yield Buffer.from(`commit refs/heads/${side}\ncommitter T <t> 0 +0000\ndata 0\n`);
  for (const each of texts) {
    const version = each[side];
    if (!version) continue;
    const text = side === "before" ? each.old : each.now;
    const bytes = text ?? Buffer.from(`${version.id || `${side} ${each.path}`}\n`);
    const mode = version.mode === SUBMODULE_MODE ? FILE_MODE : version.mode;
    const name = each.path.replace(/["\\]/g, "\\$&").replaceAll("\n", "\\n");
    yield Buffer.from(`M ${mode} inline "${name}"\ndata ${bytes.length}\n`);
    yield bytes;
  }
}

function describe(from: Texts | undefined, to: Texts | undefined, text: string): ChangedFile {
  const { path = "", omitted, after } = to ?? {};
  const before = from?.before;
  const status = from !== to ? "renamed" : !before ? "added" : after ? "modified" : "deleted";
  const blobs = { ...(before?.id && { before: before.id }), ...(after?.id && { after: after.id }) };
  return {
    path,
    ...(from !== to && { before: from?.path }),
    status,
    binary: omitted === "binary",
    ...(omitted ? { omitted } : { lines: changedLines(text) }),
    // A hash would let a short secret be guessed.
    ...(!isConfidential(omitted) && { blobs }),
  };
}

function changedLines(section: string): ChangedFile["lines"] {
  const lines: NonNullable<ChangedFile["lines"]> = { removed: [], added: [] };
  const note = (ranges: typeof lines.added, line: number) => {
    const range = ranges.at(-1);
    if (range?.last === line - 1) range.last = line;
    else ranges.push({ first: line, last: line });
  };
  let at: { old: number; now: number } | undefined;
  for (const line of section.split("\n")) {
    const [, old, now] = /^@@ -(\d+)\S* \+(\d+)/.exec(line) ?? [];
    if (old) at = { old: Number(old), now: Number(now) };
    else if (line.startsWith("diff ")) at = undefined;
    else if (at && line.startsWith("-")) note(lines.removed, at.old++);
    else if (at && line.startsWith("+")) note(lines.added, at.now++);
    else if (at && line.startsWith(" ")) at = { old: at.old + 1, now: at.now + 1 };
  }
  return lines;
}

/** Of secret files, and of the thousands that a user may leave out, the diff says nothing. */
export function oneLine({ path, before, status, omitted }: ChangedFile): string[] {
  if (!omitted || omitted === "excluded" || isConfidential(omitted)) return [];
  const name = (text: string) => (/\p{Cc}/u.test(text) ? JSON.stringify(text) : text);
  const what = before === undefined ? status : `renamed from ${name(before)}`;
  return [`Not shown, as ${OMISSIONS[omitted]}: ${name(path)} (${what})\n`];
}
