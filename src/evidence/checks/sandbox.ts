import { mkdirSync } from "node:fs";
import { delimiter, dirname, isAbsolute, join } from "node:path";
import which from "which";
import { TribunalError } from "../../system/error.ts";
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
  /** It takes bubblewrap 0.11, and a file system under `folder` that allows them. */
  hasOverlays(folder: string): Promise<boolean>;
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

export async function requireSandbox(env: NodeJS.ProcessEnv): Promise<Sandbox> {
  const sandbox = await openSandbox(env);
  if (sandbox.works) return sandbox;
  const next = `${sandbox.fix} Or, if you trust the scripts, add --no-sandbox.`;
  throw new TribunalError("config", `--run-checks needs a sandbox. ${sandbox.why}`, next);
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

  const attempt = (fence: Fence, script: string) =>
    runProcess({
      command: program,
      args: [...kind.argumentsFor(fence), "/bin/sh", "-c", script],
      cwd: "/",
      env: {},
      signal: AbortSignal.timeout(TRIAL_MS),
    });
  const { code, stderr } = await attempt({ mounts: [], cwd: "/" }, ":");
  if (code !== 0) {
    return { works: false, why: `${kind.name} does not start: ${stderr.trim()}`, fix: kind.repair };
  }
  return {
    works: true,
    kind,
    enter: (fence) => [program, ...kind.argumentsFor(fence)],
    async hasOverlays(folder) {
      if (!kind.overlays) return false;
      const made = (name: string) => {
        mkdirSync(join(folder, "probe", name), { recursive: true });
        return join(folder, "probe", name);
      };
      const under = { files: dirname(made("lower/folder")), work: made("work") };
      const mounts = [{ path: "/probe", origin: made("upper"), writable: true, under }];
      // Some file systems take the mount, and then cannot replace a folder.
      return (await attempt({ mounts, cwd: "/probe" }, "rmdir folder && mkdir folder")).code === 0;
    },
  };
}
