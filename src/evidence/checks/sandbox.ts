import { delimiter, isAbsolute } from "node:path";
import which from "which";
import { runProcess } from "../../system/process.ts";
import { bubblewrap } from "./bubblewrap.ts";
import type { Fence, SandboxKind } from "./fence.ts";
import { seatbelt } from "./seatbelt.ts";

export type SandboxStatus =
  { works: true; name: string } | { works: false; why: string; fix: string };

export interface Sandbox {
  works: true;
  kind: SandboxKind;
  /** What goes before a command, to run it inside the fence. */
  enter(fence: Fence): string[];
}

const KINDS: Partial<Record<NodeJS.Platform, SandboxKind>> = {
  linux: bubblewrap,
  darwin: seatbelt,
};
const TRIAL_MS = 10_000;

/** Whether scripts can be run in a sandbox here. It is tried, not only looked for. */
export async function findSandbox(env: NodeJS.ProcessEnv): Promise<SandboxStatus> {
  const sandbox = await openSandbox(env);
  return sandbox.works ? { works: true, name: sandbox.kind.name } : sandbox;
}

export async function openSandbox(
  env: NodeJS.ProcessEnv,
): Promise<Sandbox | (SandboxStatus & { works: false })> {
  const kind = KINDS[process.platform];
  if (!kind) {
    const why = "Tribunal has a sandbox only for Linux and macOS.";
    return { works: false, why, fix: "On Windows, run Tribunal in WSL 2, with bubblewrap." };
  }

  // A relative folder on the PATH would let the project supply its own sandbox.
  const path = (env.PATH ?? "").split(delimiter).filter((folder) => isAbsolute(folder));
  const program = await which(kind.program, {
    path: path.join(delimiter) || "/usr/bin",
    nothrow: true,
  });
  if (!program) return { works: false, why: `${kind.name} is not installed.`, fix: kind.install };

  const { code, stderr } = await runProcess({
    command: program,
    args: [...kind.argumentsFor({ mounts: [], cwd: "/" }), "/bin/sh", "-c", ":"],
    cwd: "/",
    env: {},
    signal: AbortSignal.timeout(TRIAL_MS),
  });
  if (code !== 0) {
    return { works: false, why: `${kind.name} does not start: ${stderr.trim()}`, fix: kind.repair };
  }
  return { works: true, kind, enter: (fence) => [program, ...kind.argumentsFor(fence)] };
}
