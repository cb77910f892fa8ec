import { chmodSync, existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { expect, test } from "vitest";
import { describeMachine, surveyMachine } from "../../../src/evidence/checks/machine.ts";
import { repository, scratch, writeFiles } from "../../support/scratch.js";
import { snapshotOf } from "../../support/snapshot.js";

test("versions and tools are found, and no program of the project's is started", async () => {
  const project = repository({ ".gitignore": "node_modules\n.venv", "a.ts": "" });
  const trap = `#!/bin/sh\n: > "${project}/ran"`;
  writeFiles(project, {
    ".venv/pyvenv.cfg": "version = 3.12.4\n",
    ".venv/bin/python3": trap,
    "node_modules/.bin/node": trap,
    "node_modules/.bin/tsc": "",
  });
  const tools = scratch({ node: "#!/bin/sh\necho v22.18.0", cargo: "" });
  const programs = [".venv/bin/python3", "node_modules/.bin/node"].map((path) =>
    join(project, path),
  );
  for (const path of [...programs, join(tools, "node"), join(tools, "cargo")])
    chmodSync(path, 0o755);
  const env = { PATH: join(project, "node_modules/.bin") + delimiter + tools };

  expect(await surveyMachine({ snapshot: await snapshotOf(project), project, env })).toMatchObject({
    node: "22.18.0",
    python: "3.12.4",
    tools: expect.arrayContaining(["cargo"]),
    installed: ["node_modules", ".venv"],
    typescript: ["tsc"],
  });
  expect(existsSync(join(project, "ran"))).toBe(false);
});

test("a Python that does not tell its version is still there", async () => {
  const [project, PATH] = [repository({ "a.py": "" }), scratch({ python3: "#!/bin/sh\nexit 1" })];
  chmodSync(join(PATH, "python3"), 0o755);
  const found = await surveyMachine({
    snapshot: await snapshotOf(project),
    project,
    env: { PATH },
  });
  expect(describeMachine(found)).toContain("Python (version unknown).");
});

test.each([
  ["20.20.2", ["tsc"], /cannot import TypeScript directly.*build first/],
  ["22.17.0", [], /cannot import TypeScript directly.*no compiler/],
  ["22.18.0", ["tsx", "tsc"], /imports a `.ts` file directly.*--import tsx/],
])("Node %s with %j is told how to reach TypeScript", (node, typescript, advice) => {
  expect(describeMachine({ node, typescript, tools: [], installed: [] })).toMatch(advice);
});
