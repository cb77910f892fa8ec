import { isUtf8 } from "node:buffer";
import { FORM_HINTS, loadScanner } from "./secrets/known-forms.ts";
import { type Covered, cover, maskOf, PROCESS_KEY, type Secret } from "./secrets/mask.ts";
import { findNamedValues, NAME_HINTS } from "./secrets/named-values.ts";

export { MASK } from "./secrets/mask.ts";

/**
 * Patterns for ripgrep: a file that fits none has no secret to find. Each starts with fixed letters
 * in a fixed case, as that makes the search cost no more than reading the files.
 */
export const SECRET_HINTS = [...FORM_HINTS, ...NAME_HINTS];

/** What one snapshot's masks are made with. */
export interface Masking {
  key: string;
  /** Secrets that were found in one place, and are masked in all. */
  known?: readonly string[];
}

const UNINFORMED: Masking = { key: PROCESS_KEY };

let loading: ReturnType<typeof loadScanner> | undefined;

function scanner(): ReturnType<typeof loadScanner> {
  loading ??= loadScanner();
  return loading;
}

/** Starts loading the rules, so that the first text does not wait for them. */
export function preloadSecrets(): void {
  // A failure shows when a text is masked.
  scanner().catch(() => {});
}

/**
 * Every line keeps its number, JSON text stays valid, and masking again changes nothing. Passwords
 * are told by their names only in a file, so give its `path`. A diff names its own files.
 */
export async function maskSecrets(
  text: string,
  path?: string,
  masking = UNINFORMED,
): Promise<{ text: string; count: number }> {
  const masked = await maskText(text, path, masking);
  return { text: masked.text, count: masked.secrets.length };
}

/** Masks every string within a JSON value. */
export async function maskValue<T>(
  value: T,
  masking = UNINFORMED,
): Promise<{ value: T; count: number }> {
  let count = 0;
  const mask = async (part: unknown): Promise<unknown> => {
    if (typeof part === "string") {
      const masked = await maskText(part, undefined, masking);
      count += masked.secrets.length;
      return masked.text;
    }
    if (Array.isArray(part)) return Promise.all(part.map(mask));
    if (typeof part !== "object" || part === null) return part;
    const entries = Object.entries(part).map(async ([key, item]) => [key, await mask(item)]);
    return Object.fromEntries(await Promise.all(entries));
  };
  return { value: (await mask(value)) as T, count };
}

/** Masks a file, in whatever encoding, and leaves every other byte as it is. */
export async function maskFile(
  path: string,
  bytes: Buffer,
  masking = UNINFORMED,
): Promise<{ bytes: Buffer; secrets: string[] }> {
  const byteOrder = bytes.length % 2 === 0 ? bytes.toString("hex", 0, 2) : "";
  const inOrder = (own: Buffer) => (byteOrder === "feff" ? Buffer.from(own).swap16() : own);
  const encoding = /fffe|feff/.test(byteOrder) ? "utf16le" : isUtf8(bytes) ? "utf8" : "latin1";
  const original = inOrder(bytes).toString(encoding);

  // In a program or a database, nothing may move.
  const isBinary = original.includes(encoding === "latin1" ? "\0" : "\0\0");
  const { text, secrets } = await maskText(
    original,
    isBinary ? undefined : path,
    masking,
    isBinary,
  );
  return { bytes: secrets.length > 0 ? inOrder(Buffer.from(text, encoding)) : bytes, secrets };
}

async function maskText(
  text: string,
  path: string | undefined,
  { key, known = [] }: Masking,
  keepsLength = false,
): Promise<Covered> {
  const named = path && !/\.(diff|patch)$/.test(path) ? findNamedValues(text, path) : inDiff(text);
  const found = [...(await scanner())(text), ...named, ...findKnown(text, known)];
  return cover(text, found, (secret) => {
    const mask = maskOf(secret, key);
    return keepsLength ? mask.padEnd(secret.length, "_").slice(0, secret.length) : mask;
  });
}

/** Reads each part of a diff as the file that it is of. */
function inDiff(text: string): Secret[] {
  const headers = [...text.matchAll(/^--- "?([^\t\n"]+).*\n\+\+\+ "?([^\t\r\n"]+).*/gm)];
  return headers.flatMap(({ index, 1: before = "", 2: after = "" }, at) => {
    const part = text
      .slice(index, headers[at + 1]?.index)
      .replace(/^[+-]|^@@ .* @@/gm, ({ length }) => " ".repeat(length));
    return findNamedValues(part, after === "/dev/null" ? before : after).map((secret) =>
      secret.map(([start, end]): [number, number] => [index + start, index + end]),
    );
  });
}

function findKnown(text: string, known: readonly string[]): Secret[] {
  const found: Secret[] = [];
  for (const secret of known) {
    for (let at = text.indexOf(secret); at >= 0; at = text.indexOf(secret, at + secret.length)) {
      found.push([[at, at + secret.length]]);
    }
  }
  return found;
}
