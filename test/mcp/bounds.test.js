import { existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { user } from "../support/cli.js";
import { connect } from "../support/mcp.js";
import { agreeing, cart } from "../support/panel.js";
import { scratch, writeFiles } from "../support/scratch.js";

const panel = { protocol: "panel", question: "Keep the fee?", seats: ["ash", "elm"] };

test("the server offers its tools in under 8 KB, and starts nothing to do so", async () => {
  const me = user();
  const mark = join(me.env.HOME, "probed");
  for (const cli of ["codex", "claude", "gemini"]) {
    writeFileSync(join(me.env.PATH, cli), `#!/bin/sh\n: > ${mark}\n`, { mode: 0o755 });
  }
  const { client } = await connect(me);
  const { tools } = await client.listTools();

  const names = tools.map(({ name }) => name);
  expect(names).toEqual([
    "convene",
    "wait",
    "answer",
    "resume",
    "cancel",
    "verify",
    "follow_up",
    "runs",
  ]);
  expect(Buffer.byteLength(JSON.stringify(tools) + client.getInstructions())).toBeLessThan(8000);
  expect(existsSync(mark)).toBe(false);
  expect(existsSync(me.env.TRIBUNAL_HOME)).toBe(false);
});

test("a call cannot run a command, leave the folder, read secrets, raise a budget or lift the sandbox", async () => {
  const outside = scratch({ "notes.md": "Private." });
  const me = user({ cwd: scratch(cart), scripts: agreeing });
  const settings = JSON.parse(readFileSync(me.config, "utf8"));
  writeFileSync(me.config, JSON.stringify({ ...settings, maxCalls: 20 }));
  symlinkSync(outside, join(me.cwd, "link"));
  writeFiles(me.cwd, { "theirs/tribunal.yaml": "seats: { oak: { command: [sh], family: oak } }" });
  writeFiles(me.cwd, { ".env": "PASSWORD=plain", ".git/config": "" });
  symlinkSync(".env", join(me.cwd, "settings"));
  const { call } = await connect(me);

  const denied = {
    config: me.config,
    checks: { a: "true" },
    sandbox: false,
    out: outside,
    env: {},
  };
  for (const [name, value] of Object.entries(denied)) {
    expect((await call("convene", { ...panel, [name]: value })).refused).toContain(name);
    expect((await call("resume", { run: "1", [name]: value })).refused).toContain(name);
  }
  const ownSeat = { name: "oak", family: "oak", command: ["sh"] };
  expect((await call("convene", { ...panel, seats: ["ash", ownSeat] })).refused).toContain("seats");

  const notes = join(outside, "notes.md");
  const cases = [
    [{ cwd: "theirs" }, "may not start a command"],
    [{ cwd: outside }, "is outside"],
    [{ cwd: "link" }, "is outside"],
    [{ files: [notes] }, "is outside"],
    [{ briefFile: "link/notes.md" }, "is outside"],
    [{ protocol: "review", patch: notes }, "is outside"],
    [{ briefFile: ".env" }, "holds secrets"],
    [{ briefFile: "settings" }, "holds secrets"],
    [{ cwd: ".git" }, "holds secrets"],
    [{ briefFile: "-" }, "does not exist"],
    [{ maxCalls: 21 }, "holds maxCalls to 20"],
    [{ staged: true }, "A panel does not take staged."],
  ];
  for (const [input, cause] of cases) {
    expect((await call("convene", { ...panel, dryRun: true, ...input })).error?.message).toContain(
      cause,
    );
  }
  const text = "notes.md:1";
  expect((await call("verify", { text, cwd: outside })).error.message).toContain("is outside");

  const plan = await call("convene", { ...panel, maxCalls: 20, dryRun: true });
  expect(plan).toMatchObject({ state: "planned", notice: { seats: [{ name: "ash" }, {}] } });
  expect(me.calls("ash")).toEqual([]);
  expect((await call("wait")).error.message).toContain("There is no run");
});
