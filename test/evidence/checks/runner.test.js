import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, describe, expect, test } from "vitest";
import { findSandbox } from "../../../src/evidence/checks/sandbox.ts";
import { hasPython, needsSandbox } from "../../support/sandbox.js";
import { repository, scratch, writeFiles } from "../../support/scratch.js";
import { privateKeyLines } from "../../support/secrets.js";
import { snapshotOf } from "../../support/snapshot.js";
import { run, shop } from "./run.js";

describe.each([
  ["in the sandbox", true],
  ["with --no-sandbox", false],
])("%s", (_, sandboxed) => {
  if (sandboxed) beforeEach(needsSandbox);

  test.each([
    ["import", 'import { total } from "./src/cart.js"; console.log(total(21));'],
    ["require", 'net = 21; console.log(require("./src/cart.js").total(net));'],
    [
      "both",
      'const { total } = await import("./src/cart.js"); console.log(total(19) + 2 * require("rate"));',
    ],
  ])("a Node script reaches the project's code and dependencies by %s", async (_, script) => {
    const result = await run("node", script, { project: shop(), sandboxed });
    expect(result).toMatchObject({ ending: "completed", exitCode: 0, lastLine: "42", sandboxed });
  });

  test("a stack trace does not tell where the project is", async () => {
    const project = shop();
    writeFiles(project, { "node_modules/rate/index.js": "throw new Error('No rate.');" });
    const script = 'console.log(import.meta.url); await import("./src/cart.js");';
    const { stdout, stderr } = await run("node", script, { project, sandboxed });
    expect(stdout).toBe("./.tribunal-check.mjs");
    expect(stderr).toContain("(./node_modules/rate/index.js:1");
    expect(stderr).not.toContain(project);
  });

  test.skipIf(!hasPython)(
    "a Python script imports the project's modules and its virtualenv",
    async () => {
      const project = shop();
      execFileSync("python3", ["-m", "venv", "--without-pip", join(project, ".venv")]);
      const [version] = readdirSync(join(project, ".venv/lib"));
      writeFiles(project, { [`.venv/lib/${version}/site-packages/prices.py`]: "net = 21" });
      const script = "import prices\nfrom shop.cart import total\nprint(total(prices.net))";
      expect(await run("python", script, { project, sandboxed })).toMatchObject({ lastLine: "42" });
    },
  );

  test("a script works on a throwaway copy of the snapshot, with real paths", async () => {
    const project = shop();
    const snapshot = await snapshotOf(project);
    const parts = readdirSync(snapshot.folder);
    writeFiles(project, { "AGENTS.md": "Edited later." });
    const script = "printf ' Please.  \\n\\n' >> AGENTS.md; rm -r src; echo first; cat AGENTS.md";

    expect((await run("sh", script, { project, snapshot, sandboxed })).lastLine).toBe(
      "Be brief. Please.",
    );
    expect(await snapshot.changed()).toEqual([]);
    expect(readdirSync(snapshot.folder)).toEqual(parts);
    expect(existsSync(join(project, "node_modules/rate/index.js"))).toBe(true);
  });

  test("a workspace package is the snapshot's, not today's", async () => {
    const project = repository({
      ".gitignore": "node_modules\n",
      "packages/a/index.js": 'module.exports = "frozen"',
    });
    mkdirSync(join(project, "node_modules"));
    symlinkSync("../packages/a", join(project, "node_modules/a"));
    const snapshot = await snapshotOf(project);
    writeFiles(project, { "packages/a/index.js": 'module.exports = "today"' });
    expect(
      (await run("node", 'console.log(require("a"))', { project, snapshot, sandboxed })).lastLine,
    ).toBe("frozen");
  });

  test("a test runner can keep its cache in node_modules, and the project's stays as it was", async () => {
    const project = shop();
    const script = "mkdir node_modules/.vite-temp && echo cached";
    expect((await run("sh", script, { project, sandboxed })).lastLine).toBe("cached");
    expect(readdirSync(join(project, "node_modules"))).toEqual(["rate"]);
  });

  test("a package of a larger repository finds the dependencies above it", async () => {
    const top = scratch({
      "node_modules/rate/index.js": "module.exports = 2;",
      "app/node_modules/total/index.js": 'module.exports = 20 * require("rate");',
    });
    const script = 'console.log(require("total") + require("rate"))';
    expect((await run("node", script, { project: join(top, "app"), sandboxed })).lastLine).toBe(
      "42",
    );
  });

  test("a script gets no keys from the environment", async () => {
    const env = { ...process.env, OPENAI_API_KEY: "canary" };
    const { stdout } = await run("sh", "env", { env, sandboxed });
    expect(stdout).toContain("NO_COLOR=1");
    expect(stdout).not.toContain("OPENAI_API_KEY");
  });

  test("a script that runs past its time is stopped", async () => {
    const script = "trap '' TERM INT HUP; echo 42; while :; do :; done";
    const result = await run("sh", script, { timeoutSeconds: 0.2, sandboxed });
    expect(result).toMatchObject({
      ending: "timeout",
      exitCode: null,
      limit: "0.2 s",
    });
  });
});

describe.each([
  ["in the sandbox", true],
  ["with --no-sandbox", false],
])("on Linux, %s, a process that a script detaches ends", (_, sandboxed) => {
  beforeEach((context) => {
    context.skip(process.platform !== "linux", "skipped: only Linux can find such a process");
    if (sandboxed) needsSandbox(context);
  });

  const sleep = `sleep 20.${process.pid}`;
  const detach = `(setsid sh -c ': > up; exec ${sleep}' &); until [ -e up ]; do sleep 0.01; done`;
  const commands = () =>
    readdirSync("/proc")
      .filter(Number)
      .flatMap((pid) => {
        try {
          return readFileSync(`/proc/${pid}/cmdline`, "utf8").replaceAll("\0", " ").trim();
        } catch {
          return [];
        }
      });

  test("when the script does", async () => {
    expect((await run("sh", detach, { sandboxed })).ending).toBe("completed");
    await expect.poll(commands).not.toContainEqual(expect.stringContaining(sleep));
  });

  test("when the script is stopped", async () => {
    const stop = new AbortController();
    const running = run("sh", `${detach}; sleep 20`, { sandboxed, signal: stop.signal });
    await expect.poll(commands, { timeout: 10_000 }).toContain(sleep);
    stop.abort();
    await expect(running).rejects.toMatchObject({ name: "AbortError" });
    await expect.poll(commands).not.toContain(sleep);
  });
});

test("of output that is cut, no part of a private key is kept", async () => {
  const [header, , line, , , footer] = privateKeyLines;
  const key = [header, ...Array(50).fill(line), footer, ""].join("\n");
  const project = scratch({ "fixtures.txt": key.repeat(6) });
  const { stdout } = await run("sh", "cat fixtures.txt", { project, sandboxed: false });
  expect(stdout).toContain(footer);
  expect(stdout).not.toContain(line);
});

test("a crash is reported with its exit code, and secrets in the output are masked", async () => {
  const script = `echo ghp_${"wJ8kQ2mZ5".repeat(4)}; echo broken >&2; exit 3`;
  expect(await run("sh", script, { sandboxed: false })).toMatchObject({
    ending: "crashed",
    exitCode: 3,
    lastLine: expect.stringMatching(/^masked_secret_/),
    stderr: "broken",
  });
});

test("a check that is interrupted as it starts gives no result", async () => {
  const stop = new AbortController();
  const options = { sandboxed: false, signal: stop.signal, onSpawn: () => stop.abort() };
  await expect(run("sh", "sleep 20", options)).rejects.toMatchObject({ name: "AbortError" });
});

test("without a sandbox nothing runs, and the error says how to get one", async () => {
  const [env, marker] = [{ PATH: scratch() }, join(scratch(), "ran")];
  const { works, fix } = await findSandbox(env);
  expect(works).toBe(false);
  await expect(run("sh", `: > ${marker}`, { env })).rejects.toMatchObject({
    next: expect.stringContaining(fix),
  });
  expect(existsSync(marker)).toBe(false);
});

test.each([
  ["colour and space", String.raw`printf '  \033[1;32m42\033[0m \r\n\033[0m\n'`],
  ["a progress line before it", String.raw`printf '10%%\r99%%\r42\n'`],
  ["npm's notice after it", "echo 42; echo 'npm notice'; echo 'npm notice New version of npm!'"],
])("a line is read without %s", async (_, script) => {
  expect((await run("sh", script, { sandboxed: false })).lastLine).toBe("42");
});

test("of a long error, both the message and the end are kept", async () => {
  const script = "{ echo 'Unknown file extension'; seq 5000; } >&2";
  const { stderr } = await run("sh", script, { sandboxed: false });
  expect(stderr).toMatch(/^Unknown file extension\n.*\n…\n.*\n5000$/s);
});
