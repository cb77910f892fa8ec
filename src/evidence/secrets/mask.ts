import { createHmac, randomBytes } from "node:crypto";

/** Where a secret stands in a text: one span, or one for each line of a private key. */
export type Secret = Span[];
export type Span = [start: number, end: number];

/** Stands in for a secret that nothing is compared with. The release wrote it for all. */
export const MASK = "[masked secret]";

/** Any mask. To split or replace by; `hasMask` tests. */
export const MASKS = /masked_secret_[\da-f]{8}|\[masked secret\]/g;

/** It never leaves the machine, so nobody can try guesses against a mask. */
export const PROCESS_KEY = randomBytes(16).toString("hex");

export function hasMask(text: string): boolean {
  return text.search(MASKS) >= 0;
}

/** The regular expression that matches just this text. */
export function asPattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/** Masks these values, whatever they look like. One that is too short to be a key is left. */
export function maskValues(text: string, values: readonly (string | undefined)[]): string {
  const keys = values.flatMap((value) => (value && value.length >= 8 ? value : []));
  return keys.reduce((masked, key) => masked.replaceAll(key, MASK), text);
}

/** One plain word, which needs no quoting in any language, address or settings file. */
export function maskOf(secret: string, key: string): string {
  return `masked_secret_${createHmac("sha256", key).update(secret).digest("hex").slice(0, 8)}`;
}

export interface Covered {
  text: string;
  /** Each secret that was masked, as often as it was. Of a private key, the middle line. */
  secrets: string[];
}

export function cover(
  text: string,
  found: readonly Secret[],
  mask: (secret: string) => string,
): Covered {
  const spans = found
    .flatMap((secret) =>
      secret.map(([start, end], index) => ({ start, end, counts: index === secret.length >> 1 })),
    )
    .sort((a, b) => a.start - b.start);

  // Two rules may find one secret, or parts of it.
  const joined: typeof spans = [];
  for (const span of spans) {
    const last = joined.at(-1);
    if (last && span.start < last.end) last.end = Math.max(last.end, span.end);
    else joined.push(span);
  }

  const covered: Covered = { text: "", secrets: [] };
  let done = 0;
  for (const { start, end, counts } of joined) {
    const secret = text.slice(start, end);
    covered.text += text.slice(done, start) + mask(secret);
    if (counts) covered.secrets.push(secret);
    done = end;
  }
  covered.text += text.slice(done);
  return covered;
}
