import { readFileSync } from "node:fs";

const POLL_MS = 250;

/** Passes on each whole line as a program adds it. The result stops that, and gives the text. */
export function followFile(path: string, onLine: (line: string) => void): () => string {
  let seen = 0;
  const timer = setInterval(() => {
    const lines = readSoFar(path).split("\n").slice(seen, -1);
    seen += lines.length;
    for (const line of lines) onLine(line);
  }, POLL_MS);

  return () => {
    clearInterval(timer);
    return readSoFar(path);
  };
}

function readSoFar(path: string): string {
  try {
    return readFileSync(path, "utf8");
  } catch {
    return "";
  }
}
