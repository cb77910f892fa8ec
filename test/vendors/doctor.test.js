import { test } from "vitest";
import { releases } from "./support/install.js";
import { machine, seatFlags } from "./support/machine.js";
import { profiles } from "./support/profiles.js";

const clis = ["codex", "claude"];

/** A model that does the sum, and reads the span with its CLI's own tool. */
function model({ dialect, text, toolResults }) {
  const [, a, b] = /What is (\d+) \+ (\d+)/.exec(text) ?? [];
  if (a) return { text: JSON.stringify({ sum: Number(a) + Number(b) }) };

  const [, from, to, path] = /Copy lines (\d+) to (\d+) of (\S+)\./.exec(text);
  const file = toolResults.join("\n").match(/(?<=^|[\s"]|\\n)[\da-f]{10}\b/g);
  if (!file) return profiles[dialect === "anthropic" ? "claude" : "codex"].read(path);
  return { text: JSON.stringify({ lines: file.slice(from - 1, to) }) };
}

test("doctor finds the real CLIs' versions, and calls no model", async (context) => {
  const { tribunal, requests } = await machine(context, { clis, script: model });
  const { seats } = JSON.parse((await tribunal("doctor", "--json")).stdout);

  const installed = seats.filter((seat) => seat.installed);
  context
    .expect(installed)
    .toMatchObject(clis.map((name) => ({ name, version: releases[name][1] })));
  context.expect(requests).toEqual([]);
});

test("the real CLIs pass the smoke test and the read test", async (context) => {
  const { tribunal } = await machine(context, { clis, script: model });
  const tests = ["--smoke-test", "--read-test", "--json"];
  const { stdout } = await tribunal("doctor", ...seatFlags(...clis), ...tests);

  const passed = { smokeTest: { result: "passed" }, readTest: { result: "passed" } };
  context.expect(JSON.parse(stdout)).toMatchObject({ ready: true, seats: [passed, passed] });
});
