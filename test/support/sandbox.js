import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect } from "vitest";
import which from "which";
import { findSandbox } from "../../src/evidence/checks/sandbox.ts";
import { scratch } from "./scratch.js";

const sandbox = await findSandbox(process.env);

/** The interpreter itself, since a version manager's shim needs the user's own PATH. */
export const python = spawnSync("python3", ["-c", "import sys; print(sys.executable)"])
  .stdout?.toString()
  .trim();

export const hasPython = Boolean(python);

export function needsSandbox({ skip }) {
  if (process.env.CI === "true") expect(sandbox).toMatchObject({ works: true });
  skip(!sandbox.works, `skipped without a sandbox: ${sandbox.why}`);
}

/** An environment whose bubblewrap knows no overlays, as before 0.11. */
export function withOldBubblewrap() {
  const [folder, real] = [scratch(), which.sync("bwrap", { nothrow: true })];
  const script = `#!/bin/sh\ncase "$*" in *--overlay-src*) exit 1; esac\nexec "${real}" "$@"\n`;
  writeFileSync(join(folder, "bwrap"), script, { mode: 0o755 });
  return { ...process.env, PATH: folder + delimiter + process.env.PATH };
}
