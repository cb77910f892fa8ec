import { stripVTControlCharacters } from "node:util";
import { formatBytes, limits } from "../../system/limits.ts";
import { type Exit, runProcess } from "../../system/process.ts";
import { maskSecrets } from "../secrets.ts";

/** A command of the user's own, from `--check 'tests=npm test'`. */
export interface OwnCheck {
  name: string;
  command: string;
}

export interface OwnCheckOptions {
  project: string;
  env: NodeJS.ProcessEnv;
  signal?: AbortSignal;
  timeoutSeconds: number;
  onSpawn?(pid: number): void;
}

/** Well under the size of a file that can be cited. */
const OUTPUT_BYTES = limits.fileBytes / 2;

/** Node knows each system's shell and its quoting. One pipe keeps both streams in order. */
const IN_SHELL = `
  const { spawnSync } = require("node:child_process");
  process.exitCode = spawnSync(process.argv[1], { shell: true, stdio: [0, 1, 1] }).status ?? 1;`;

/** Runs it in the project, and returns a text to cite. If `signal` aborts, it rejects. */
export async function runOwnCheck(
  { name, command }: OwnCheck,
  { project, env, signal, timeoutSeconds, onSpawn }: OwnCheckOptions,
): Promise<string> {
  const stop = new AbortController();
  const deadline = setTimeout(() => stop.abort(), timeoutSeconds * 1000);
  const exit = await runProcess({
    command: process.execPath,
    args: ["--input-type=commonjs", "--eval", IN_SHELL, "--", command],
    cwd: project,
    env,
    signal: signal ? AbortSignal.any([signal, stop.signal]) : stop.signal,
    maxOutputBytes: OUTPUT_BYTES,
    onSpawn,
  });
  clearTimeout(deadline);
  signal?.throwIfAborted();

  const output = stripVTControlCharacters(exit.stdout + exit.stderr)
    .replace(/\r\n?/g, "\n")
    .replace(/[^\P{Cc}\n\t]/gu, "");
  const heading = `Check: ${name}\nCommand: ${command}\nResult: ${resultOf(exit, timeoutSeconds)}`;
  const { text } = await maskSecrets(`${heading}\n\n${output.trimEnd()}\n`);
  return text;
}

function resultOf({ ending, code }: Exit, timeoutSeconds: number): string {
  if (ending === "aborted") return `stopped at the limit of ${timeoutSeconds} s`;
  if (ending === "overflowed")
    return `stopped at the limit of ${formatBytes(OUTPUT_BYTES)} of output`;
  return code === null ? "did not finish" : `exit status ${code}`;
}
