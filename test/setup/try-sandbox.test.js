import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { trySandbox } from "../../src/setup/doctor/try-sandbox.ts";
import { needsSandbox } from "../support/sandbox.js";
import { isolated } from "../support/seats.js";

test("doctor names an interpreter that works only outside the sandbox", async (context) => {
  needsSandbox(context);
  const env = isolated();
  expect(await trySandbox(env)).toMatchObject({
    works: true,
    detail: expect.stringContaining("tried with node"),
  });

  const version = join(env.HOME, "version");
  writeFileSync(version, "Python 3.12.0");
  const python = `#!/bin/sh\n/bin/cat "${version}"`;
  rmSync(join(env.PATH, "python3"), { force: true });
  writeFileSync(join(env.PATH, "python3"), python, { mode: 0o755, flag: "wx" });
  const { works, detail } = await trySandbox(env);
  expect([works, detail]).toEqual([false, expect.stringContaining("python3 crashed")]);
});
