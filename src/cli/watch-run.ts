import type { Step } from "../report/view.ts";
import type { Result } from "../runs/convene.ts";
import type { Caller } from "../runs/request.ts";
import { allowScripts, confirm } from "./confirm.ts";
import type { OutputFlags } from "./flags.ts";
import { printEnd, printJson, statusOf } from "./output.ts";
import { startProgress } from "./progress.ts";

export type Watcher = Required<Pick<Caller, "signal" | "onEvent" | "confirm" | "allowScripts">>;

/** Stays with a run: asks for consent, shows progress, stops on Ctrl-C, and prints the end. */
export async function watchRun(
  flags: OutputFlags & { yes?: boolean; detach?: boolean },
  work: (watcher: Watcher) => Promise<Result>,
  more: readonly Step[] = [],
): Promise<void> {
  const follow = async (part: typeof work) => {
    const progress = await startProgress(process.stderr);
    return untilInterrupted((signal) =>
      part({
        signal,
        onEvent: progress.show,
        confirm: (notice) => confirm(notice, flags, signal),
        allowScripts: (project) => allowScripts(project, flags, signal),
      }),
    ).finally(progress.stop);
  };

  let result = await follow(work);
  if (result.state === "paused" && canPaste(flags)) {
    const { carryPrompts } = await import("./chat-windows.ts");
    const { answer } = await import("../runs/resume.ts");
    result = await carryPrompts(result, (run, seat, reply) =>
      follow((watcher) => answer(run, reply, { ...watcher, seat })),
    );
  }

  if (flags.detach && result.state === "running") {
    if (flags.json || flags.format === "json") printJson(result);
    else process.stdout.write(`${result.run}\n`);
    process.stderr.write(`Follow it with: tribunal wait ${result.run}\n`);
    return;
  }
  await printEnd(result, flags, more);
  process.exitCode = statusOf(result, flags);
}

/** A program that reads the output, or feeds the input, must never be kept waiting. */
function canPaste({ json, format, detach }: OutputFlags & { detach?: boolean }): boolean {
  const isPerson = [process.stdin, process.stdout, process.stderr].every(({ isTTY }) => isTTY);
  return isPerson && !json && format !== "json" && !detach;
}

const signals = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Seats run in process groups of their own, so a signal must be passed on to them. */
export async function untilInterrupted<T>(work: (signal: AbortSignal) => Promise<T>): Promise<T> {
  const stop = new AbortController();
  // By a second signal the seats are gone. Whatever still waits, such as stdin, is left.
  const interrupt = () => (stop.signal.aborted ? process.exit(130) : stop.abort());
  for (const signal of signals) process.on(signal, interrupt);
  try {
    return await work(stop.signal);
  } finally {
    for (const signal of signals) process.off(signal, interrupt);
  }
}
