import { pathWithin } from "../../system/paths.ts";

/** A folder or file that a script may see. */
export interface Mount {
  /** Where the script expects it. */
  path: string;
  origin: string;
  writable: boolean;
  /** For an overlay: the files that show through `origin`, and a folder for the kernel's use. */
  under?: { files: string; work: string };
}

/** All that a script may see, apart from the operating system. */
export interface Fence {
  mounts: Mount[];
  cwd: string;
  /** Leaves the network open, as for a vendor's CLI. Only bubblewrap heeds it. */
  online?: boolean;
}

export interface SandboxKind {
  name: string;
  program: string;
  install: string;
  repair: string;
  /** Whether it can show a folder at another path than its own. */
  relocates: boolean;
  /** Whether some of its releases can mount an overlay. */
  overlays: boolean;
  argumentsFor(fence: Fence): string[];
}

export function readOnly(path: string, origin = path): Mount {
  return { path, origin, writable: false };
}

/** Outer mounts first, without those that a read-only one around them already shows. */
export function inOrder(mounts: Mount[]): Mount[] {
  const kept: Mount[] = [];
  for (const mount of mounts.toSorted((a, b) => a.path.length - b.path.length)) {
    const around = kept.findLast(({ path }) => pathWithin(path, mount.path) !== undefined);
    if (mount.writable || !around || around.writable) kept.push(mount);
  }
  return kept;
}
