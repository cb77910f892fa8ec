import { existsSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { TribunalError } from "../system/error.ts";
import { identify, isRunning, type ProcessIdentity } from "../system/process-tree.ts";
import { inStore, type RunPlace } from "./store.ts";

/*
 * A lock is an empty file named for its process. So a run whose process was killed is free at
 * once, where a lock that goes stale by age would show it as running for a while.
 */
const LOCK = /^\.lock-(\d+)-(.+)$/;

/** A process may have several runs going, but not one of them twice. */
const heldHere = new Set<string>();

const fileOf = ({ pid, started }: ProcessIdentity) => `.lock-${pid}-${started}`;

const self = () => identify(process.pid) ?? { pid: process.pid, started: "0" };

function claimants(folder: string): ProcessIdentity[] {
  if (!existsSync(folder)) return [];
  return inStore(() => readdirSync(folder)).flatMap((name) => {
    const [, pid, started] = LOCK.exec(name) ?? [];
    return pid && started ? [{ pid: Number(pid), started }] : [];
  });
}

/** The living process that holds a run. */
export function holderOf({ folder }: RunPlace): ProcessIdentity | undefined {
  return claimants(folder).find(isRunning);
}

/** Takes a run for this process, and returns how to let it go. */
export function holdRun({ folder, run }: RunPlace): () => void {
  const own = join(folder, fileOf(self()));
  const release = () => {
    heldHere.delete(folder);
    rmSync(own, { force: true });
  };
  const busy = ({ pid }: ProcessIdentity) =>
    new TribunalError(
      "busy",
      `Run ${run} is held by process ${pid}.`,
      `Follow it with \`tribunal wait ${run}\`, or stop it with \`tribunal cancel ${run}\`.`,
    );

  if (heldHere.has(folder)) throw busy(self());
  // Claiming before looking means that of two who race, at least one sees the other.
  inStore(() => writeFileSync(own, ""));
  heldHere.add(folder);
  for (const other of claimants(folder).filter(({ pid }) => pid !== process.pid)) {
    if (isRunning(other)) {
      release();
      throw busy(other);
    }
    rmSync(join(folder, fileOf(other)), { force: true });
  }
  return release;
}

/** Passes a run to a process that is just starting, so that the run never looks abandoned. */
export function handOver({ folder }: RunPlace, pid: number): void {
  const heir = identify(pid);
  if (heir) inStore(() => writeFileSync(join(folder, fileOf(heir)), ""));
  rmSync(join(folder, fileOf(self())), { force: true });
}
