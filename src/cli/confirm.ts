import { existsSync, openSync, readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { createInterface } from "node:readline/promises";
import { ReadStream } from "node:tty";
import { digest } from "../hearing/live-run.ts";
import { makeFolder, saveFile } from "../hearing/store.ts";
import { text } from "../report/blocks.ts";
import { inert } from "../report/inert.ts";
import type { Block } from "../report/view.ts";
import type { Notice } from "../runs/notice.ts";
import { consentFolder, scriptsAnswerPath } from "../runs/remembered.ts";
import { noticeBlocks } from "../runs/unfinished-view.ts";
import type { ForeignScript } from "../runs/verify.ts";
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

  const folder = consentFolder(process.env);
  const providers = [...new Set(notice.seats.map(({ provider }) => provider))].sort();
  const stamp = digest([notice.project, providers]);
  if (!alwaysAsks && existsSync(join(folder, stamp))) return true;
  if (!(await askYesOrNo("Send it, and let each bill? [y/N] ", signal))) return false;
  makeFolder(folder);
  saveFile(folder, stamp, "");
  return true;
}

const SCRIPTS_QUESTION = `\
Seats write short scripts to prove what they say. These can run in a sandbox, on a
throwaway copy of the project, with no network and none of your keys.
Run them, now and in later runs for this project? [y/N] `;

/** A terminal with a working sandbox is asked once for a project. The answer then holds anywhere. */
export async function allowScripts(
  project: string,
  { yes }: { yes?: boolean },
  signal: AbortSignal,
) {
  const file = scriptsAnswerPath(process.env, project);
  if (existsSync(file)) {
    const isAllowed = readFileSync(file, "utf8").trim() === "yes";
    const note = `Scripts run in the sandbox, as you allowed. To be asked again, delete ${file}`;
    if (isAllowed) process.stderr.write(`${inert(note)}\n\n`);
    return isAllowed;
  }
  if (yes || !process.stderr.isTTY) return false;
  const { findSandbox } = await import("../evidence/checks/sandbox.ts");
  if (!(await findSandbox(process.env)).works) return false;

  const answer = await askYesOrNo(SCRIPTS_QUESTION, signal);
  if (answer !== undefined) {
    makeFolder(dirname(file));
    saveFile(dirname(file), basename(file), answer ? "yes" : "no");
  }
  return answer === true;
}

/** Shows the scripts of a verdict that came from elsewhere, and asks whether they may run. */
export async function confirmScripts(
  scripts: readonly ForeignScript[],
  { yes }: { yes?: boolean },
  signal: AbortSignal,
): Promise<boolean> {
  const blocks = scripts.flatMap(({ finding, language, script }): Block[] => [
    text(`The ${language} script of ${finding}, which is not from your own store:`),
    { kind: "code", text: script },
  ]);
  printBlocks(blocks, process.stderr);
  if (yes || !process.stderr.isTTY) return yes === true;
  return (await askYesOrNo("\nRun them, in the sandbox? [y/N] ", signal)) === true;
}

/** Nothing, if the input ends before an answer. */
async function askYesOrNo(question: string, signal: AbortSignal): Promise<boolean | undefined> {
  const input = keyboard();
  const lines = createInterface({ input, output: process.stderr, terminal: false });
  const closed = new Promise<undefined>((resolve) => lines.once("close", resolve));
  try {
    const answer = await Promise.race([lines.question(question, { signal }), closed]);
    return answer === undefined ? undefined : /^y(es)?$/i.test(answer.trim());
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
