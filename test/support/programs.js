import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { endLeftover, identify } from "../../src/system/process-tree.ts";
import { scratch } from "./scratch.js";

/** A folder for the PATH, with a Node program under each name. */
export function programs(sources) {
  const entries = Object.entries(sources);
  const files = entries.map(([name, source]) => [name, `#!${process.execPath}\n${source}`]);
  const folder = scratch(Object.fromEntries(files));
  for (const [name] of entries) chmodSync(join(folder, name), 0o755);
  return folder;
}

export function seatRequest(overrides) {
  return {
    step: "position",
    prompt: "What is 40 + 2?",
    schema: { type: "object" },
    cwd: scratch(),
    reads: true,
    files: [],
    signal: AbortSignal.timeout(30_000),
    onActivity() {},
    onSpawn() {},
    ...overrides,
  };
}

export const FOR_EVER = "setInterval(() => {}, 1000);";

/** A process that a fixture starts and never ends. `source` is the code that starts it. */
export function descendant({ leavesGroup }) {
  const pidFile = join(scratch({ pid: "" }), "pid");
  const pid = () => Number(readFileSync(pidFile, "utf8"));
  const source = `{
    const options = { detached: ${leavesGroup}, stdio: "ignore" };
    const child = require("child_process").spawn(process.execPath, ["-e", "${FOR_EVER}"], options);
    require("fs").writeFileSync(${JSON.stringify(pidFile)}, String(child.pid));
    child.unref();
  }`;
  onTestFinished(() => {
    const leftover = pid() && identify(pid());
    if (leftover) endLeftover(leftover);
  });

  const started = () => expect.poll(pid, { timeout: 20_000 }).toBeGreaterThan(0);
  const ended = async () => {
    await started();
    await expect.poll(() => identify(pid()), { timeout: 5000 }).toBeUndefined();
  };
  return { source, started, ended };
}
