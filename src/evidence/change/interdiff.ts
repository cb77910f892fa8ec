import {
  applyPatch,
  formatPatch,
  OMIT_HEADERS,
  parsePatch,
  reversePatch,
  type StructuredPatch,
  structuredPatch,
} from "diff";
import { MASK, MASKS } from "../secrets/mask.ts";
import { maskFile } from "../secrets.ts";
import { textOf } from "../source-file.ts";
import type { ChangedFile } from "./change.ts";
import type { Comparison } from "./comparison.ts";
import { oneLine } from "./diff.ts";

/** A change as a review read it. */
export interface ReadChange {
  diff: string;
  files: readonly ChangedFile[];
}

export interface Interdiff {
  /** Empty if no seat could see a difference. */
  diff: string;
  /** By path, for each file that it names: the lines that it removes and adds nowhere again. */
  lost: Map<string, string[]>;
}

/** One file's part of a diff. Between a file and a link, git prints two patches. */
interface Part {
  text: string;
  patches: StructuredPatch[];
}

/** Past this many edited lines, comparing takes long, and the file's whole part serves as well. */
const MOST_EDITS = 2000;

/**
 * What a change has gained and lost since an earlier reading. The earlier diff is laid on today's
 * base, as a rebase would lay it, so no commit of then is needed and the base's own progress does
 * not show. Where that fails, a file's whole part of today's diff is new.
 */
export async function interdiff(
  earlier: ReadChange,
  today: ReadChange,
  readBase: Comparison["readBase"],
): Promise<Interdiff> {
  const [then, now] = [partsOf(earlier.diff), partsOf(today.diff)];
  const known = new Map(earlier.files.map((file) => [file.path, file]));
  const listed = new Set(today.files.flatMap(({ path, before = path }) => [path, before]));
  const differing = today.files.filter((file) => !isAsRead(file, known.get(file.path), then, now));
  const dropped = earlier.files.filter(({ path }) => then.has(path) && !listed.has(path));

  const named = [...differing, ...dropped].filter(({ path }) => then.has(path));
  const bytes = await readBase(named.flatMap(({ path, before = path }) => [path, before]));
  const baseOf = async (path: string) => {
    const plain = bytes.get(path);
    return plain && textOf((await maskFile(path, plain)).bytes);
  };

  const texts = new Map<string, string>();
  for (const file of differing) {
    const { path, before = path, omitted } = file;
    const text = omitted
      ? oneLine(file).join("")
      : revision(path, then.get(path), now.get(path), await baseOf(before));
    if (text) texts.set(path, text);
  }
  for (const { path, before = path } of dropped) {
    const text = undoing(path, then.get(path), await baseOf(before), await baseOf(path));
    if (text) texts.set(path, text);
  }
  const lost = [...texts].map(([path, text]): [string, string[]] => [path, lostIn(text)]);
  return { diff: [...texts.values()].join(""), lost: new Map(lost) };
}

function partsOf(diff: string): Map<string, Part> {
  const parts = new Map<string, Part>();
  for (const text of diff.split(/(?<=\n)(?=diff --git )/)) {
    const [patch] = text.startsWith("diff --git ") ? parsePatch(text) : [];
    const path = (patch?.isDelete ? patch.oldFileName : patch?.newFileName)?.slice("a/".length);
    if (!patch || !path) continue;
    const part = parts.get(path) ?? { text: "", patches: [] };
    parts.set(path, { text: part.text + text, patches: [...part.patches, patch] });
  }
  return parts;
}

function isAsRead(
  file: ChangedFile,
  old: ChangedFile | undefined,
  then: Map<string, Part>,
  now: Map<string, Part>,
): boolean {
  const gist = ({ path, blobs, omitted }: ChangedFile, parts: Map<string, Part>) =>
    JSON.stringify([blobs?.before, blobs?.after, omitted, headOf(parts.get(path))]);
  return old !== undefined && gist(old, then) === gist(file, now);
}

/** All that a part says besides its lines. */
function headOf(part: Part | undefined): string {
  const heads = part?.patches.map((p) => [p.oldFileName, p.newFileName, p.oldMode, p.newMode]);
  return JSON.stringify(heads ?? []);
}

/** Each run has masks of its own. */
const unmasked = (line: string | undefined) => line?.replace(MASKS, MASK);

function applied(base: string | undefined, patch: StructuredPatch | undefined) {
  if (!patch || (base === undefined) !== Boolean(patch.isCreate)) return false;
  return applyPatch(base ?? "", patch, {
    autoConvertLineEndings: false,
    compareLine: (_, line, __, wanted) => unmasked(line) === unmasked(wanted),
  });
}

function revision(path: string, then?: Part, now?: Part, base?: string): string {
  if (!now) return `Changed: ${JSON.stringify(path)}\n`;
  if (now.patches.length > 1 || headOf(then) !== headOf(now)) return now.text;
  const [old, current] = [applied(base, then?.patches[0]), applied(base, now.patches[0])];
  if (old === false || current === false) return now.text;
  return between(path, old, current) ?? now.text;
}

function between(path: string, old: string, current: string): string | undefined {
  const options = { context: 3, maxEditLength: MOST_EDITS };
  const patch = structuredPatch(`a/${path}`, `b/${path}`, old, current, "", "", options);
  if (!patch?.hunks.length) return patch && "";
  // The library would write a name such as größe.js in octal, which no seat can cite.
  const [a, b] = ["a", "b"].map((side) =>
    /[\p{Cc}"\\]/u.test(path) ? JSON.stringify(`${side}/${path}`) : `${side}/${path}`,
  );
  return `diff --git ${a} ${b}\n--- ${a}\n+++ ${b}\n${formatPatch(patch, OMIT_HEADERS)}`;
}

/** Of a file that has left the change. That is nothing new if the base now holds its edit. */
function undoing(path: string, then?: Part, source?: string, target?: string): string {
  const [patch] = then?.patches ?? [];
  if (!patch) return "";
  const reverse = reversePatch(patch);
  const hasLines = patch.hunks.length > 0;
  if (hasLines && applied(target, reverse) !== false) return "";
  const old = hasLines && applied(source, patch);
  if (old === false) return `No longer part of the change: ${JSON.stringify(path)}\n`;
  const isEdit = source !== undefined && !patch.isDelete && !patch.isRename;
  return (isEdit && between(path, old, source)) || formatPatch(reverse);
}

function lostIn(text: string): string[] {
  const lines = text.split("\n").slice(text.split("\n").findIndex((one) => one.startsWith("@@")));
  const signed = (sign: string) => lines.filter((one) => one[0] === sign).map((s) => s.slice(1));
  const added = new Set(signed("+").map((line) => line.trim()));
  return signed("-").filter((line) => !added.has(line.trim()));
}
