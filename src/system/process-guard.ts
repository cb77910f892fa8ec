import { type ChildProcess, spawn } from "node:child_process";
import type { Writable } from "node:stream";
import { shipped } from "./package.ts";

/** A program to end if this process dies. It has no id while it is being started. */
export interface Guarded {
  marker: string;
  pid?: number;
}

/**
 * No code of ours runs after SIGKILL, but the system closes our pipes. So a shell reads from one
 * what is running. A shell costs next to nothing, and Node starts only if something was left.
 */
const WATCH = 'while read -r line; do left=$line; done; [ "$left" = "[]" ] || exec "$@" "$left"';

const running = new Set<Guarded>();
let watcher: Writable | undefined;

/** Starts a program that leads its own group, and sees that it does not outlive this process. */
export function guard(marker: string, start: () => ChildProcess): ChildProcess {
  const program: Guarded = { marker };
  const release = () => {
    if (running.delete(program)) report();
  };
  running.add(program);
  report();
  try {
    const child = start();
    program.pid = child.pid;
    report();
    // After `runProcess` has ended what the program left behind.
    return child.on("exit", () => queueMicrotask(release)).on("error", release);
  } catch (error) {
    release();
    throw error;
  }
}

function report(): void {
  watcher ??= startWatcher();
  watcher?.write(`${JSON.stringify([...running])}\n`);
  if (running.size > 0) return;
  watcher?.end();
  watcher = undefined;
}

function startWatcher(): Writable | undefined {
  // Node runs only JavaScript, so the source too starts the built file.
  const reaper = [process.execPath, shipped("dist/system/process-reaper.js")];
  // In a session of its own, it is spared by a signal to our whole group.
  const shell = spawn("/bin/sh", ["-c", WATCH, "tribunal-guard", ...reaper], {
    cwd: "/",
    env: {},
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  // Without it the run can still go on, and `resume` or `cancel` ends what a kill left.
  shell.on("error", () => {}).unref();
  return shell.stdin?.on("error", () => {});
}
