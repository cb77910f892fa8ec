import { existsSync, openSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline/promises";
import { ReadStream } from "node:tty";
import { digest } from "../hearing/live-run.ts";
import { makeFolder, saveFile, storeFolder } from "../hearing/store.ts";
import type { Notice } from "../runs/notice.ts";
import { noticeBlocks } from "../runs/unfinished-view.ts";
import { TribunalError } from "../system/error.ts";
import { printBlocks } from "./output.ts";

/**
 * Says who receives what. On a terminal it asks, once for a project and its providers. Elsewhere
 * the command line is the consent. Some protocols always need a yes.
 */
export async function confirm(notice: Notice, { yes }: { yes?: boolean }, signal: AbortSignal) {
  printBlocks(noticeBlocks(notice), process.stderr);
  process.stderr.write("\n");
  if (yes) return true;

  const { protocol, alwaysAsks } = notice;
  if (!process.stderr.isTTY) {
    if (!alwaysAsks) return true;
    const problem = `A ${protocol} needs your word that the material may go to its providers.`;
    throw new TribunalError("declined", problem, "If it may, and each may bill, pass --yes.");
  }

  const folder = join(storeFolder(process.env), "consent");
  const providers = [...new Set(notice.seats.map(({ provider }) => provider))].sort();
  const stamp = digest([notice.project, providers]);
  if (!alwaysAsks && existsSync(join(folder, stamp))) return true;
  if (!(await askYesOrNo("Send it, and let each bill? [y/N] ", signal))) return false;
  makeFolder(folder);
  saveFile(folder, stamp, "");
  return true;
}

async function askYesOrNo(question: string, signal: AbortSignal): Promise<boolean> {
  const input = keyboard();
  const lines = createInterface({ input, output: process.stderr, terminal: false });
  const closed = new Promise<string>((resolve) => lines.once("close", () => resolve("")));
  try {
    return /^y(es)?$/i.test(
      (await Promise.race([lines.question(question, { signal }), closed])).trim(),
    );
  } finally {
    lines.close();
    if (input !== process.stdin) input.destroy();
  }
}

/** Stdin may have brought the brief, and the terminal is then opened by its name. */
function keyboard(): ReadStream {
  if (process.stdin.isTTY && !process.stdin.readableEnded) return process.stdin;
  try {
    return new ReadStream(
      openSync(process.platform === "win32" ? "\\\\.\\CONIN$" : "/dev/tty", "r"),
    );
  } catch (cause) {
    const problem = "Tribunal cannot ask on this terminal whether to send the material.";
    throw new TribunalError("declined", problem, "If it may, pass --yes.", { cause });
  }
}
