import { once } from "node:events";
import { chmodSync, readFileSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, join } from "node:path";
import { beforeEach, describe, expect, onTestFinished, test } from "vitest";
import { needsSandbox } from "../../support/sandbox.js";
import { scratch } from "../../support/scratch.js";
import { snapshotOf } from "../../support/snapshot.js";

const MB = 2 ** 20;

import { run, shop } from "./run.js";

describe("the sandbox contains a script that", () => {
  beforeEach(needsSandbox);

  test("writes to the project, its dependencies or the snapshot", async () => {
    const project = shop();
    const snapshot = await snapshotOf(project);
    const targets = [
      join(project, "AGENTS.md"),
      "node_modules/rate/index.js",
      join(snapshot.root, "new"),
    ];
    const script = `${targets.map((path) => `echo spoiled > "${path}"`).join("\n")}\necho tried`;

    expect((await run("sh", script, { project, snapshot })).lastLine).toBe("tried");
    expect(readFileSync(targets[0], "utf8")).toBe("Be brief.");
    expect(readFileSync(join(project, targets[1]), "utf8")).toBe("module.exports = 2;");
    expect(await snapshot.changed()).toEqual([]);
  });

  test("reads the home folder or the project's .env, while a tool installed at home works", async () => {
    const hidden = ["notes.txt", ".cargo/credentials.toml", "src/other/a.js", "work/shop/.env"];
    const home = scratch({
      ...Object.fromEntries(hidden.map((path) => [path, "canary\n"])),
      ".cargo/bin/tool": '#!/bin/sh\ncat "$(dirname "$0")/../lib/answer"',
      ".cargo/lib/answer": "works",
      "bin/other": "",
    });
    chmodSync(join(home, ".cargo/bin/tool"), 0o755);
    const PATH = [home, join(home, "bin"), join(home, ".cargo/bin"), process.env.PATH].join(
      delimiter,
    );
    const script = `cat .env ${hidden.map((path) => `"${join(home, path)}"`).join(" ")}; tool`;
    const options = { project: join(home, "work/shop"), env: { HOME: home, PATH } };

    expect((await run("sh", script, options)).stdout).toBe("works");
    expect((await run("sh", script, { ...options, sandboxed: false })).stdout).toContain("canary");
  });

  test("reads a version manager's logins, while its shims work", async () => {
    const home = scratch({
      ".manager/credentials": "canary",
      ".manager/version": "3",
      ".manager/versions/3/answer": "works",
      ".manager/shims/tool":
        '#!/bin/sh\ncd "$(dirname "$0")/.."; cat "versions/$(cat version)/answer"',
      "shims/other": "",
      "notes/today": "canary",
    });
    chmodSync(join(home, ".manager/shims/tool"), 0o755);
    const PATH = [join(home, ".manager/shims"), join(home, "shims"), process.env.PATH];
    const script = `cat "${home}/.manager/credentials" "${home}/notes/today"; tool`;
    const env = { HOME: home, PATH: PATH.join(delimiter) };
    expect((await run("sh", script, { env })).stdout).toBe("works");
  });

  test("reads through a dependency folder that is a link to somewhere else", async () => {
    const [project, elsewhere] = [scratch(), scratch({ notes: "canary" })];
    for (const name of ["node_modules", "vendor", ".venv"])
      symlinkSync(elsewhere, join(project, name));
    const result = await run("sh", "cat node_modules/notes vendor/notes .venv/notes; echo tried", {
      project,
    });
    expect(result.stdout).toBe("tried");
  });

  test("calls a server on loopback", async () => {
    const server = createServer((_, response) => response.end()).listen(0, "127.0.0.1");
    onTestFinished(() => server.close());
    await once(server, "listening");
    const address = `http://127.0.0.1:${server.address().port}`;
    const script = `fetch("${address}").then(() => "reached", () => "refused").then(console.log)`;

    expect((await run("node", script)).lastLine).toBe("refused");
    expect((await run("node", script, { sandboxed: false })).lastLine).toBe("reached");
  });

  test("allocates without end", async () => {
    const script = "const kept = []; setInterval(() => kept.push(Buffer.alloc(2 ** 22, 1)), 10);";
    const result = await run("node", script, { allowance: { memoryBytes: 100 * MB } });
    expect(result).toMatchObject({
      ending: "overflowed",
      limit: "100 MB of memory",
    });
  });

  test.runIf(process.platform === "linux")("asks for too much memory at once", async () => {
    const { limit } = await run("node", "[Buffer.alloc(3 * 2 ** 30), Buffer.alloc(3 * 2 ** 30)]");
    expect(limit).toBe("2 GB of memory");
  });

  test("prints without end", async () => {
    const { ending, limit, stdout } = await run("sh", "yes 'the same line'");
    expect([ending, limit, stdout.length]).toEqual(["overflowed", "16 MB of output", 4003]);
  });

  test("starts too many processes", async () => {
    const script = "for n in $(seq 30); do sleep 20 & done; wait";
    const result = await run("sh", script, { allowance: { processes: 20 } });
    expect(result).toMatchObject({
      ending: "overflowed",
      limit: "20 processes",
    });
  });

  test("writes too large a file", async () => {
    const script = "head -c 8000000 /dev/zero > big && echo written";
    const result = await run("sh", script, { allowance: { diskBytes: MB } });
    expect(result.stdout).toBe("");
    expect(result.ending).not.toBe("completed");
  });
});
