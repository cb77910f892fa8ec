import { existsSync, readFileSync } from "node:fs";
import { inert, inertJson, withoutWorkflowCommands } from "../report/inert.ts";
import { renderBlocks, renderTerminal } from "../report/terminal.ts";
import { paint, type Screen } from "../report/terminal-style.ts";
import type { Block, Step } from "../report/view.ts";
import type { Result } from "../runs/convene.ts";
import { render } from "../runs/render.ts";
import { shortView } from "../runs/short-view.ts";
import type { Unfinished } from "../runs/unfinished.ts";
import { nextCommands, noticeBlocks, unfinishedView } from "../runs/unfinished-view.ts";
import { exitStatus } from "./exit-status.ts";
import type { OutputFlags } from "./flags.ts";

export function screenOf(stream: NodeJS.WriteStream): Screen {
  const { NO_COLOR, FORCE_COLOR } = process.env;
  const colour = FORCE_COLOR ? FORCE_COLOR !== "0" : Boolean(stream.isTTY) && stream.hasColors();
  return {
    columns: Math.max(40, Math.min(stream.columns || 80, 100)),
    colour: colour && !NO_COLOR,
  };
}

export function printJson(value: unknown): void {
  process.stdout.write(inertJson(value));
}

export function printBlocks(blocks: readonly Block[], stream: NodeJS.WriteStream = process.stdout) {
  stream.write(renderBlocks(blocks, screenOf(stream)));
}

/** What a command prints at a run's end: in the terminal's format, a verdict is short. */
export async function printEnd(result: Result, flags: OutputFlags, more: readonly Step[] = []) {
  const isShort = !flags.json && (flags.format ?? "terminal") === "terminal";
  if (!isShort || result.state !== "finished") return printResult(result, flags);
  const { next = [], ...view } = await shortView(result);
  const screen = screenOf(process.stdout);
  process.stdout.write(renderTerminal({ ...view, next: [...next, ...more] }, screen));
}

/** Prints how a run ended or where it stands. */
export async function printResult(result: Result, flags: OutputFlags): Promise<void> {
  const format = flags.json ? "json" : (flags.format ?? "terminal");
  if (format === "json") {
    printJson(result);
  } else if (result.state === "finished") {
    process.stdout.write(await render(result, format, screenOf(process.stdout)));
  } else if (result.state === "planned") {
    printBlocks(noticeBlocks(result));
    const prompt = result.prompt
      ? `The first prompt:\n\n${result.prompt}`
      : "No model would be called.\n";
    process.stdout.write(`\n${withoutWorkflowCommands(inert(prompt))}`);
  } else {
    // A report that was asked for in another format is usually on its way into a file.
    printUnfinished(result, format === "terminal" ? process.stdout : process.stderr);
  }
}

function printUnfinished(result: Unfinished, stream: NodeJS.WriteStream): void {
  // A prompt that brings no files is short enough to be copied from the screen.
  const packet = result.failures.find(({ chat }) => chat === "words")?.prompt;
  if (packet && existsSync(packet)) {
    stream.write(`${withoutWorkflowCommands(inert(readFileSync(packet, "utf8")))}\n`);
  }
  const screen = screenOf(stream);
  const commands = nextCommands(result).map(
    ([why, what]) => `${inert(why)}:\n  ${paint(screen, "bold", inert(what))}\n`,
  );
  stream.write(`${renderTerminal(unfinishedView(result), screen)}\n${commands.join("")}`);
}

export function statusOf(result: Result, flags: OutputFlags): number {
  if (result.state === "planned") return exitStatus.done;
  if (result.state !== "finished") return exitStatus[result.state];
  const failOn = flags.failOn ?? result.record.failOn ?? [];
  return failOn.includes(result.outcome) ? exitStatus.gate : exitStatus.done;
}
