import { formatBytes, limits } from "../../system/limits.ts";
import { type Exit, type Launch, runProcess } from "../../system/process.ts";
import { fromRoot, plainText } from "./output.ts";
import { marked } from "./watch.ts";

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
  onSpawn?: Launch["onSpawn"];
}

/** Well under the size of a file that can be cited. */
const OUTPUT_BYTES = limits.fileBytes / 2;

/** Node knows each system's shell and its quoting. One pipe keeps both streams in order. */
const IN_SHELL = `
  const { spawnSync } = require("node:child_process");
  process.exitCode = spawnSync(process.argv[1], { shell: true, stdio: [0, 1, 1] }).status ?? 1;`;

/** Runs it in the project, and gives a text to cite, unmasked. If `signal` aborts, it rejects. */
export async function runOwnCheck(
  { name, command }: OwnCheck,
  { project, env, signal, timeoutSeconds, onSpawn }: OwnCheckOptions,
): Promise<{ text: string; result: string; passed: boolean }> {
  const stop = new AbortController();
  const deadline = setTimeout(() => stop.abort(), timeoutSeconds * 1000);
  const exit = await runProcess(
    marked({
      command: process.execPath,
      args: ["--input-type=commonjs", "--eval", IN_SHELL, "--", command],
      cwd: project,
      env,
      signal: signal ? AbortSignal.any([signal, stop.signal]) : stop.signal,
      maxOutputBytes: OUTPUT_BYTES,
      onSpawn,
    }),
  );
  clearTimeout(deadline);
  signal?.throwIfAborted();

  const result = resultOf(exit, timeoutSeconds);
  const heading = `Check: ${name}\nCommand: ${command}\nResult: ${result}`;
  const output = fromRoot(plainText(exit.stdout + exit.stderr), [project]);
  const text = `${heading}\n\n${output}\n`;
  return { text, result, passed: exit.ending === "exited" && exit.code === 0 };
}

function resultOf({ ending, code }: Exit, timeoutSeconds: number): string {
  if (ending === "aborted") return `stopped at the limit of ${timeoutSeconds} s`;
  if (ending === "overflowed")
    return `stopped at the limit of ${formatBytes(OUTPUT_BYTES)} of output`;
  return code === null ? "did not finish" : `exit status ${code}`;
}
