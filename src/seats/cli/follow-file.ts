import { readFileSync } from "node:fs";

const POLL_MS = 250;

/** Passes on each line that a program adds to a file while it runs, and then gives the text. */
export async function followFile(
  path: string,
  running: Promise<unknown>,
  onLine: (line: string) => void,
): Promise<string> {
  let seen = 0;
  const timer = setInterval(() => {
    const lines = readSoFar(path).split("\n").slice(seen, -1);
    seen += lines.length;
    for (const line of lines) onLine(line);
  }, POLL_MS);

  await running.finally(() => clearInterval(timer));
  return readSoFar(path);
}

function readSoFar(path: string): string {
  try {
    return readFileSync(path, "utf8");
  } catch {
    return "";
  }
}
