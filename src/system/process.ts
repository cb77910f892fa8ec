import { createInterface } from "node:readline";
import spawn from "cross-spawn";
import { systemCode } from "./error.ts";
import { limits } from "./limits.ts";
import { guard } from "./process-guard.ts";
import { endProcessGroup, endProcessTree } from "./process-tree.ts";

export interface Launch {
  command: string;
  args?: readonly string[];
  cwd: string;
  /** The whole environment. Nothing is inherited. */
  env: NodeJS.ProcessEnv;
  /** Written to stdin, which is always closed. */
  input?: string | Uint8Array;
  /** How stdout is read. With `latin1`, each character is one byte. */
  encoding?: "utf8" | "latin1";
  signal?: AbortSignal;
  maxOutputBytes?: number;
  /**
   * An entry of `env`, as `NAME=value`, that no other launch has. Linux finds strays by it. A
   * program that has one also ends when this process is killed.
   */
  marker?: string;
  onSpawn?(pid: number, marker?: string): void;
  /** Sees each line as it is printed. Returning "stop" ends the process. */
  onLine?(line: string, stream: "stdout" | "stderr"): "stop" | undefined;
}

export interface Exit {
  ending: "exited" | "not-found" | "aborted" | "stopped" | "overflowed";
  /** Null when the process never started, or a signal ended it. */
  code: number | null;
  stdout: string;
  stderr: string;
}

/** How long a stray descendant may hold the pipes open after the process itself has gone. */
const DRAIN_MS = 500;

/** Runs a program without a shell. However it ends, its whole process tree ends with it. */
export function runProcess(launch: Launch): Promise<Exit> {
  const { command, args = [], cwd, env, signal, maxOutputBytes = limits.outputBytes } = launch;
  if (signal?.aborted)
    return Promise.resolve({ ending: "aborted", code: null, stdout: "", stderr: "" });

  // A process group of its own lets one signal reach every descendant.
  const detached = process.platform !== "win32";
  const start = () => spawn(command, args, { cwd, env, detached, windowsHide: true });
  const child = launch.marker && detached ? guard(launch.marker, start) : start();
  const output = { stdout: [] as Buffer[], stderr: [] as Buffer[] };
  let ending: Exit["ending"] = "exited";
  let size = 0;

  const end = (reason: Exit["ending"]) => {
    if (ending !== "exited") return;
    ending = reason;
    if (child.pid) endProcessTree(child.pid, launch.marker);
  };
  const abort = () => end("aborted");
  signal?.addEventListener("abort", abort);

  for (const name of ["stdout", "stderr"] as const) {
    const stream = child[name];
    stream?.on("data", (chunk: Buffer) => {
      if (size < maxOutputBytes) output[name].push(chunk.subarray(0, maxOutputBytes - size));
      size += chunk.length;
      if (size > maxOutputBytes) end("overflowed");
    });
    if (stream && launch.onLine) {
      createInterface({ input: stream }).on("line", (line) => {
        if (launch.onLine?.(line, name) === "stop") end("stopped");
      });
    }
  }

  // A program may exit without reading its input.
  child.stdin?.on("error", () => {}).end(launch.input);
  if (child.pid) launch.onSpawn?.(child.pid, launch.marker);

  return new Promise((resolve) => {
    let drain: NodeJS.Timeout | undefined;
    const finish = (code: number | null) => {
      clearTimeout(drain);
      signal?.removeEventListener("abort", abort);
      child.stdout?.destroy();
      child.stderr?.destroy();
      const stdout = Buffer.concat(output.stdout).toString(launch.encoding);
      resolve({ ending, code, stdout, stderr: Buffer.concat(output.stderr).toString() });
    };
    child.on("error", (error) => {
      if (systemCode(error) === "ENOENT") ending = "not-found";
      output.stderr.push(Buffer.from(error.message));
      finish(null);
    });
    child.on("exit", (code) => {
      if (child.pid && detached) {
        // Without a marker, a search of all processes would find no more than the group.
        if (launch.marker) endProcessTree(child.pid, launch.marker);
        else endProcessGroup(child.pid);
      }
      // The extra turn lets a busy event loop read what is already in the pipes.
      drain = setTimeout(() => setImmediate(finish, code), DRAIN_MS);
    });
    child.on("close", finish);
  });
}
