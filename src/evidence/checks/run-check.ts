import { randomUUID } from "node:crypto";
import { mkdtemp, realpath, writeFile } from "node:fs/promises";
import { join } from "node:path";
import which from "which";
import type { CheckRun, Script } from "../../ledger/check.ts";
import { TribunalError } from "../../system/error.ts";
import { formatBytes, limits } from "../../system/limits.ts";
import { type Launch, runProcess } from "../../system/process.ts";
import { maskSecrets } from "../secrets.ts";
import { removeAll } from "../snapshot/folders.ts";
import { openSandbox } from "./sandbox.ts";
import { scriptFile } from "./script.ts";
import { gaugeUsage, type Usage } from "./usage.ts";
import { prepareWorkspace, type Surroundings } from "./workspace.ts";

export interface CheckOptions extends Surroundings {
  sandboxed: boolean;
  signal?: AbortSignal;
  timeoutSeconds?: number;
  /** The most that the script may use. */
  allowance?: Partial<Usage>;
  onSpawn?: Launch["onSpawn"];
}

const TIMEOUT_SECONDS = 60;
const ALLOWANCE: Usage = { memoryBytes: 2 * 2 ** 30, processes: 512, diskBytes: 4 * 2 ** 30 };
const GAUGE_MS = 100;
const TAIL_LENGTH = 4000;

/** Runs a seat's script on a throwaway copy of the snapshot. If `signal` aborts, it rejects. */
export async function runCheck(check: Script, options: CheckOptions): Promise<CheckRun> {
  const sandbox = options.sandboxed ? await openSandbox(options.env) : undefined;
  if (sandbox && !sandbox.works) {
    throw new TribunalError("config", `Checks need a sandbox. ${sandbox.why}`, sandbox.fix);
  }

  const folder = await realpath(await mkdtemp(join(options.snapshot.folder, "check-")));
  try {
    const { copy, fence, env } = await prepareWorkspace(folder, options, sandbox?.kind);
    const script = scriptFile(check);
    await writeFile(join(copy, script.name), script.text);

    const allowance = { ...ALLOWANCE, ...options.allowance };
    const program = script.programs.find((name) =>
      which.sync(name, { path: env.PATH, nothrow: true }),
    );
    const [command = "", ...args] = [
      ...(sandbox?.enter(fence) ?? []),
      ...underCeilings(allowance),
      program ?? check.language,
      script.name,
    ];
    return await watch(marked({ command, args, cwd: copy, env }), folder, allowance, options);
  } finally {
    // What a script made hard to remove must not cost the run its result.
    await removeAll(folder).catch(() => {});
  }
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
function marked(launch: Launch): Launch {
  const id = randomUUID();
  return { ...launch, env: { ...launch.env, TRIBUNAL_CHECK: id }, marker: `TRIBUNAL_CHECK=${id}` };
}

async function watch(
  launch: Launch,
  folder: string,
  allowance: Usage,
  options: CheckOptions,
): Promise<CheckRun> {
  const { timeoutSeconds = TIMEOUT_SECONDS, signal, sandboxed } = options;
  const stop = new AbortController();
  const measure = gaugeUsage(folder);
  let gauge: NodeJS.Timeout | undefined;
  let excess: string | undefined;
  const deadline = setTimeout(() => stop.abort(), timeoutSeconds * 1000);

  const exit = await runProcess({
    ...launch,
    signal: signal ? AbortSignal.any([signal, stop.signal]) : stop.signal,
    onSpawn(pid, marker) {
      options.onSpawn?.(pid, marker);
      gauge = setInterval(async () => {
        const usage = await measure(pid).catch(() => undefined);
        excess ??= usage && excessOf(usage, allowance);
        if (excess) stop.abort();
      }, GAUGE_MS);
    },
  });
  clearTimeout(deadline);
  clearInterval(gauge);
  signal?.throwIfAborted();

  if (exit.ending === "overflowed") excess = `${formatBytes(limits.outputBytes)} of output`;
  const wasStopped = exit.ending === "overflowed" || exit.ending === "aborted";
  const note = wasStopped ? `\nStopped at the limit of ${excess ?? `${timeoutSeconds} s`}.` : "";
  const stdout = await tail(exit.stdout);
  const unstopped = exit.code === 0 ? "completed" : "crashed";
  return {
    ending: wasStopped ? (excess ? "overflowed" : "timeout") : unstopped,
    exitCode: exit.code,
    lastLine: stdout.slice(stdout.lastIndexOf("\n") + 1).trim(),
    stdout,
    stderr: ((await tail(exit.stderr)) + note).trim(),
    sandboxed,
  };
}

function excessOf(usage: Usage, { memoryBytes, processes, diskBytes }: Usage): string | undefined {
  if (usage.processes > processes) return `${processes} processes`;
  if (usage.memoryBytes > memoryBytes) return `${formatBytes(memoryBytes)} of memory`;
  return usage.diskBytes > diskBytes ? `${formatBytes(diskBytes)} of disk` : undefined;
}

/** All of it is masked first, since half of a secret cannot be told for one. */
async function tail(output: string): Promise<string> {
  const { text } = await maskSecrets(output.trimEnd());
  return text.length > TAIL_LENGTH ? `…${text.slice(-TAIL_LENGTH)}` : text;
}
