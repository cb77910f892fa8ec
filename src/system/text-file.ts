import { isUtf8 } from "node:buffer";
import { createReadStream } from "node:fs";
import { addAbortSignal } from "node:stream";
import { systemCode, TribunalError } from "./error.ts";
import { tooLarge } from "./limits.ts";

const unreadable: Record<string, string> = {
  ENOENT: "does not exist",
  ENOTDIR: "does not exist",
  EISDIR: "is a folder",
  EACCES: "may not be read",
};

/**
 * Reads a text file that a user named, or stdin for `-`, with Unix line ends.
 * `what` names it in errors, as in "The brief".
 */
export async function readTextFile(
  path: string,
  what: string,
  maxBytes: number,
  signal?: AbortSignal,
): Promise<string> {
  return typedText(await readInput(path, what, maxBytes, signal), labelOf(path, what));
}

/** Text that a user wrote, with Unix line ends and no byte-order mark. */
export function typedText(bytes: Uint8Array, label: string): string {
  if (isUtf8(bytes) && !bytes.includes(0)) {
    return new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n");
  }
  const problem = `${label} is not UTF-8 text: it is binary, or in another encoding such as UTF-16.`;
  throw new TribunalError("input", problem, "Save it as UTF-8 text, and try again.");
}

/** As `readTextFile`, for the bytes. */
export async function readInput(
  path: string,
  what: string,
  maxBytes: number,
  signal = new AbortController().signal,
): Promise<Buffer> {
  const label = labelOf(path, what);
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    const stream = path === "-" ? process.stdin : createReadStream(path);
    for await (const chunk of addAbortSignal(signal, stream)) {
      size += chunk.length;
      if (size > maxBytes) throw tooLarge(label, maxBytes, "Shorten it, and try again.");
      chunks.push(chunk);
    }
  } catch (cause) {
    const code = systemCode(cause);
    if (!code) throw cause;
    const problem = unreadable[code] ?? `cannot be read (${code})`;
    throw new TribunalError("input", `${label} ${problem}.`, "Check the path.", { cause });
  }
  return Buffer.concat(chunks);
}

function labelOf(path: string, what: string): string {
  return `${what} ${path === "-" ? "on stdin" : path}`;
}
