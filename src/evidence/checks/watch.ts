import { randomUUID } from "node:crypto";
import { dirname } from "node:path";
import type { CheckRun } from "../../ledger/check.ts";
import { formatBytes, limits } from "../../system/limits.ts";
import { type Exit, type Launch, runProcess } from "../../system/process.ts";
import type { Snapshot } from "../snapshot/snapshot.ts";
import { fromRoot, lastLineOf, plainText, startAndEnd } from "./output.ts";
import type { Turn } from "./turns.ts";
import { gaugeUsage, type Usage } from "./usage.ts";
import { INSTALLED } from "./workspace.ts";

export interface Watching {
  snapshot: Snapshot;
  signal?: AbortSignal;
  timeoutSeconds?: number;
  /** The most that a script may use. */
  allowance?: Partial<Usage>;
  onSpawn?: Launch["onSpawn"];
}

interface Start {
  /** What goes before the command, to run it in the sandbox. */
  enter: string[] | undefined;
  command: string[];
  env: NodeJS.ProcessEnv;
  copy: string;
  project: string;
  turn: Turn;
}

const TIMEOUT_SECONDS = 60;
const ALLOWANCE: Usage = { memoryBytes: 2 * 2 ** 30, processes: 512, diskBytes: 4 * 2 ** 30 };
const GAUGE_MS = 100;

/** The kernel refuses one huge allocation before the gauge can see it. */
const NO_MEMORY = /^MemoryError|Array buffer allocation failed|Cannot allocate memory|bad_alloc/m;

/** Runs one script within its limits, and reads what it printed. */
export async function watch(start: Start, watching: Watching): Promise<CheckRun> {
  const { enter, copy, project, turn } = start;
  const { timeoutSeconds = TIMEOUT_SECONDS, signal, snapshot } = watching;
  const allowance = { ...ALLOWANCE, ...watching.allowance };
  const [command = "", ...args] = [...(enter ?? []), ...underCeilings(allowance), ...start.command];
  const stop = new AbortController();
  const measure = gaugeUsage(dirname(copy));
  let gauge: NodeJS.Timeout | undefined;
  let excess: string | undefined;
  const deadline = setTimeout(() => stop.abort(), timeoutSeconds * 1000);

  const exit = await runProcess({
    ...marked({ command, args, cwd: copy, env: start.env }),
    signal: signal ? AbortSignal.any([signal, stop.signal]) : stop.signal,
    onSpawn(pid, marker) {
      watching.onSpawn?.(pid, marker);
      gauge = setInterval(() => {
        const usage = measure(pid);
        turn.setBusy(usage.isBusy);
        excess ??= excessOf(usage, allowance);
        if (excess) stop.abort();
      }, GAUGE_MS);
    },
  });
  clearTimeout(deadline);
  clearInterval(gauge);
  signal?.throwIfAborted();
  if (exit.code !== 0 && NO_MEMORY.test(exit.stderr)) excess ??= memoryLimit(allowance);

  // A copy's path is new for each run, which must not make two lines differ. All of the output is
  // masked before any is cut, since half of a secret cannot be told for one.
  const roots = [copy, INSTALLED + project, project];
  const read = (output: string) => snapshot.mask(fromRoot(plainText(output), roots));
  const stdout = await read(exit.stdout);
  return {
    ...endingOf(exit, excess, timeoutSeconds),
    exitCode: exit.code,
    lastLine: lastLineOf(stdout),
    stdout: startAndEnd(stdout),
    stderr: startAndEnd(await read(exit.stderr)),
    sandboxed: enter !== undefined,
  };
}

function endingOf(
  { ending, code }: Exit,
  excess: string | undefined,
  timeoutSeconds: number,
): Pick<CheckRun, "ending" | "limit"> {
  if (ending === "overflowed") {
    return { ending, limit: `${formatBytes(limits.outputBytes)} of output` };
  }
  if (excess) return { ending: "overflowed", limit: excess };
  if (ending === "aborted") return { ending: "timeout", limit: `${timeoutSeconds} s` };
  return { ending: code === 0 ? "completed" : "crashed" };
}

/** The kernel's own limits, for a script that outruns the gauge. Each system has only some. */
function underCeilings({ memoryBytes, processes, diskBytes }: Usage): string[] {
  if (process.platform === "win32") return [];
  // The count takes in threads and, on some systems, all else that the user runs.
  const tasks = Math.max(processes * 8, 4096);
  const ceilings = [
    "-c 0",
    `-d ${Math.ceil((memoryBytes * 2) / 1024)}`,
    `-f ${Math.ceil(diskBytes / 512)}`,
    `-u ${tasks}`,
    `-p ${tasks}`,
  ];
  const setting = ceilings.map((ceiling) => `ulimit ${ceiling}; `).join("");
  return ["/bin/sh", "-c", `{ ${setting}} 2>/dev/null; exec "$@"`, "sh"];
}

/** Without a sandbox, only a mark in its environment tells a process that the script detached. */
export function marked(launch: Launch): Launch {
  const id = randomUUID();
  return { ...launch, env: { ...launch.env, TRIBUNAL_CHECK: id }, marker: `TRIBUNAL_CHECK=${id}` };
}

function excessOf(usage: Usage, allowance: Usage): string | undefined {
  const { memoryBytes, processes, diskBytes } = allowance;
  if (usage.processes > processes) return `${processes} processes`;
  if (usage.memoryBytes > memoryBytes) return memoryLimit(allowance);
  return usage.diskBytes > diskBytes ? `${formatBytes(diskBytes)} of disk` : undefined;
}

const memoryLimit = ({ memoryBytes }: Usage) => `${formatBytes(memoryBytes)} of memory`;
