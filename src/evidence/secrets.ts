import { loadScanner, type Secret } from "./secret-scanner.ts";

/** Stands in for a secret. It holds nothing that JSON would have to escape. */
export const MASK = "[masked secret]";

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

/** Every line keeps its number, JSON text stays valid, and masking again changes nothing. */
export async function maskSecrets(text: string): Promise<{ text: string; count: number }> {
  const scan = await scanner();
  return cover(text, scan(text));
}

/** Masks every string within a JSON value. */
export async function maskValue<T>(value: T): Promise<{ value: T; count: number }> {
  const scan = await scanner();
  let count = 0;

  const mask = (part: unknown): unknown => {
    if (typeof part === "string") {
      const masked = cover(part, scan(part));
      count += masked.count;
      return masked.text;
    }
    if (Array.isArray(part)) return part.map(mask);
    if (typeof part !== "object" || part === null) return part;
    return Object.fromEntries(Object.entries(part).map(([key, item]) => [key, mask(item)]));
  };
  return { value: mask(value) as T, count };
}

function cover(text: string, secrets: readonly Secret[]): { text: string; count: number } {
  const spans = secrets
    .flatMap((secret) => secret.map(([start, end], index) => ({ start, end, opens: index === 0 })))
    .sort((a, b) => a.start - b.start);

  let masked = "";
  let covered = 0;
  let count = 0;
  for (const { start, end, opens } of spans) {
    // Two rules may find one secret.
    if (start >= covered) {
      masked += text.slice(covered, start) + MASK;
      if (opens) count += 1;
    }
    covered = Math.max(covered, end);
  }
  return { text: masked + text.slice(covered), count };
}
