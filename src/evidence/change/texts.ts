import { TribunalError } from "../../system/error.ts";
import { formatBytes, limits } from "../../system/limits.ts";
import { shellWord } from "../../system/shell-word.ts";
import { maskFile } from "../secrets.ts";
import { isText } from "../source-file.ts";
import type { Omission } from "./change.ts";
import type { Difference } from "./comparison.ts";
import { isAsset, seemsMeantAsText } from "./file-kinds.ts";
import { measure, readVersions, type Version } from "./version.ts";

/** A difference, with the bytes of its sides unless it is omitted. */
export interface Texts extends Difference {
  old?: Buffer;
  now?: Buffer;
}

type Side = { size: number; bytes?: Buffer; kind: "text" | "large" | "binary" | "garbled" };

/** No more than this is held to be compared, however little of it differs. */
const MOST_TEXT_BYTES = 256 * 1024 * 1024;
const NOT_TEXT = Buffer.from("(The old content cannot be shown as text.)\n");
const LFS_POINTER = "version https://git-lfs";
const NAMED = 5;

/** Reads and masks both sides of what is to be shown, and marks what turns out not to be text. */
export async function readTexts(differences: readonly Difference[]): Promise<Texts[]> {
  const paths = new Map<Version, string>();
  for (const { path, before, after, omitted } of differences) {
    for (const version of [before, after]) if (version && !omitted) paths.set(version, path);
  }

  const sides = new Map<Version | undefined, Side>();
  let held = 0;
  for await (const [version, { size, bytes }] of readVersions(await measure([...paths.keys()]))) {
    const kind = kindOf(paths.get(version) ?? "", size, bytes);
    if (kind === "text") held += size;
    const isKept = kind === "text" && held <= MOST_TEXT_BYTES;
    sides.set(version, { size, kind, bytes: isKept ? bytes : undefined });
  }

  const texts = differences.map((difference): Texts & { sizes: [number, number] } => {
    const [old, now] = [sides.get(difference.before), sides.get(difference.after)];
    const omitted = difference.omitted ?? omissionOf(difference, old, now);
    if (omitted) return { ...difference, omitted, sizes: [0, 0] };
    const sizes: [number, number] = [old?.kind === "text" ? old.size : 0, now?.size ?? 0];
    return { ...difference, old: old && (old.bytes ?? NOT_TEXT), now: now?.bytes, sizes };
  });

  // However its files were moved, a diff holds at least what the text grew or shrank by.
  const growth = texts.reduce((sum, { sizes: [old, now] }) => sum + now - old, 0);
  const isTooLarge =
    held > MOST_TEXT_BYTES ||
    Math.abs(growth) > limits.diffBytes ||
    texts.some(({ sizes: [, now] }) => now > limits.fileBytes);
  if (isTooLarge) throw diffTooLarge(texts.map((it) => ({ ...it, size: Math.max(...it.sizes) })));

  // Whole files are masked, since a hunk may start in the middle of a private key.
  for (const each of texts) {
    each.old &&= (await maskFile(each.path, each.old)).bytes;
    each.now &&= (await maskFile(each.path, each.now)).bytes;
  }
  return texts;
}

function kindOf(path: string, size: number, bytes: Buffer): Side["kind"] {
  const isScript = bytes.toString("latin1", 0, 2) === "#!";
  if (isAsset(path) && !isScript && (size > limits.fileBytes || bytes.includes(0))) return "binary";
  if (isText(bytes)) return size > limits.fileBytes ? "large" : "text";
  return seemsMeantAsText(path, bytes) ? "garbled" : "binary";
}

function omissionOf({ path, before, after }: Difference, old?: Side, now?: Side) {
  const wasText = old?.bytes && !old.bytes.subarray(0, 30).includes(LFS_POINTER) && !isAsset(path);
  const kind = (now ?? old)?.kind;
  let omitted: Omission | undefined;
  if ((before && !old) || (after && !now) || kind === "garbled") omitted = "unreadable";
  else if (kind === "binary") omitted = wasText ? "unreadable" : "binary";
  else if (kind === "large" && before) omitted = "too-large";
  return omitted;
}

/** Names the largest files, or the new folder that holds most of the change, such as `.venv`. */
export function diffTooLarge(files: readonly (Difference & { size: number })[]): TribunalError {
  const folderOf = (path: string) => path.slice(0, path.indexOf("/") + 1);
  const old = new Set(files.filter(({ before }) => before).map(({ path }) => folderOf(path)));
  const groups = new Map<string, { paths: string[]; size: number }>();
  for (const { path, size } of files.filter(({ size }) => size > 0)) {
    const key = (!old.has(folderOf(path)) && folderOf(path)) || path;
    const group = groups.get(key) ?? { paths: [], size: 0 };
    group.paths.push(path);
    groups.set(key, { ...group, size: group.size + size });
  }
  const largest = [...groups]
    .sort(([, a], [, b]) => b.size - a.size)
    .slice(0, NAMED)
    .filter(([, { size }], index) => index === 0 || size > limits.diffBytes / 100)
    .map(([key, { paths, size }]) => ({ name: paths.length > 1 ? key : (paths[0] ?? key), size }));

  const limit = formatBytes(limits.diffBytes);
  const listed = largest.map(({ name, size }) => `${name} (${formatBytes(size)})`).join(", ");
  return new TribunalError(
    "limit",
    `The diff is over the limit of ${limit}. Its largest parts are ${listed}.`,
    `Leave out what needs no review, as in --exclude ${shellWord(largest[0]?.name ?? "PATH")}, ` +
      "or review a part with --path.",
  );
}
