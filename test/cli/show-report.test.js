import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { render } from "../../dist/index.js";
import { panelVerdict } from "../report/support/verdicts.js";
import { user } from "../support/cli.js";
import { agreeing } from "../support/panel.js";

test("show --open saves the report in the run's folder and hands it to the browser", async () => {
  const me = user();
  const verdict = await panelVerdict(agreeing, { env: me.env });
  const [browser, opened] = ["my browser", "opened"].map((name) => join(me.env.HOME, name));
  writeFileSync(browser, '#!/bin/sh\nprintf %s "$1" > "$HOME/opened"\n', { mode: 0o755 });
  me.env.BROWSER = browser;

  const file = join(me.folderOf(verdict.run), "report.html");
  expect(await me.run(["show", "--open"])).toEqual(
    expect.objectContaining({ code: 0, stdout: `${file}\n`, stderr: "" }),
  );
  expect(readFileSync(file, "utf8")).toBe(await render(verdict, "html"));
  await vi.waitFor(
    () => expect(existsSync(opened) && readFileSync(opened, "utf8")).toBe(file),
    9000,
  );
});

test("with no browser, show --open still says where the report is", async () => {
  const me = user({ env: { BROWSER: "no-such-browser" } });
  await panelVerdict(agreeing, { env: me.env });
  const { code, stdout, stderr } = await me.run(["show", "--open"]);
  expect([code, existsSync(stdout.trim())]).toEqual([0, true]);
  expect(stderr).toContain("No browser could be started");
});

test("show --open refuses another format", async () => {
  const { code, stderr } = await user().run(["show", "--open", "--format", "sarif"]);
  expect(code).toBe(2);
  expect(stderr).toContain("--format sarif");
});

test("asking for the report of a paused run fails, so that an empty file is not passed on", async () => {
  const me = user();
  const elm = { position: { kind: "quota", message: "Used up." } };
  await panelVerdict({ ...agreeing, elm }, { env: me.env });
  const { code, stdout, stderr } = await me.run(["show", "--format", "sarif"]);
  expect([code, stdout]).toEqual([3, ""]);
  expect(stderr).toContain("Used up.");
});

test.each(["show", "resume"])("%s gates on no other project's run", async (command) => {
  const me = user();
  await me.run(["demo"]);
  const { code, stderr } = await me.run([command, "--fail-on", "human-call"]);
  expect([code, stderr]).toEqual([2, expect.stringContaining("This project has no runs.")]);
});
