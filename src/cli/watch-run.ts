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
  const progress = await startProgress(process.stderr);
  const result = await untilInterrupted((signal) =>
    work({
      signal,
      onEvent: progress.show,
      confirm: (notice) => confirm(notice, flags, signal),
      allowScripts: (project) => allowScripts(project, flags, signal),
    }),
  ).finally(progress.stop);

  if (flags.detach && result.state === "running") {
    if (flags.json || flags.format === "json") printJson(result);
    else process.stdout.write(`${result.run}\n`);
    process.stderr.write(`Follow it with: tribunal wait ${result.run}\n`);
    return;
  }
  await printEnd(result, flags, more);
  process.exitCode = statusOf(result, flags);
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
