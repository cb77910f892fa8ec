import type { Exit } from "../../system/process.ts";
import { runSeatProgram, withCallFolder } from "../program.ts";

const QUERY_MS = 30_000;

/** Asks a CLI about itself, in an empty folder, where it finds no project's settings. */
export function query(
  command: string,
  args: string[],
  env: NodeJS.ProcessEnv,
  stop?: AbortSignal,
): Promise<Exit> {
  const signal = AbortSignal.any([AbortSignal.timeout(QUERY_MS), ...(stop ? [stop] : [])]);
  return withCallFolder((cwd) => runSeatProgram({ command, args, cwd, env, signal }));
}

export async function versionOf(
  launcher: string,
  env: NodeJS.ProcessEnv,
  stop?: AbortSignal,
): Promise<string | undefined> {
  const { code, stdout } = await query(launcher, ["--version"], env, stop);
  return code === 0 ? /\d+\.\d+\.\d+(?:-[\w.]*\w)?/.exec(stdout)?.[0] : undefined;
}
