import { describe, expect, test } from "vitest";
import { vendors } from "../../../src/seats/cli/vendors.ts";
import { recorded } from "./recorded.js";

const ANSWER = '{"verdict":"ok","n":42}';

const parse = (cli, name) => vendors[cli].parse(recorded(cli, name));
const parseText = (cli, stdout) => vendors[cli].parse({ stdout, stderr: "", log: "" });
const eventsOf = (cli, name) =>
  recorded(cli, name)
    .stdout.trim()
    .split("\n")
    .map((line) => JSON.parse(line));
const asLines = (events) => events.map((event) => JSON.stringify(event)).join("\n");

const kinds = {
  401: "auth",
  "logged-out": "auth",
  404: "wrong-model",
  429: "rate-limit",
  quota: "quota",
  "key-quota": "quota",
  500: "crashed",
  cut: "truncated",
  unfinished: "truncated",
  "token-limit": "truncated",
};

describe.each([
  ["codex", "401 404 429 quota 500 cut token-limit"],
  ["claude", "401 logged-out 404 429 quota key-quota 500 token-limit"],
  ["gemini", "401 logged-out quota cut unfinished"],
  ["grok", "401 404 token-limit"],
  ["opencode", "401 404 429 500 token-limit"],
  ["qwen", "401 logged-out 404 500 cut"],
  ["copilot", "401 404 429 quota 500 cut"],
])("%s", (cli, faults) => {
  test("gives the answer", () => {
    expect(parse(cli, "answer")).toMatchObject({ kind: "answer", text: ANSWER });
  });

  test("gives the same with Windows line ends, a banner and events it does not know", () => {
    const noisy = `Update available!\n{"type":"new.event"}\n${recorded(cli, "answer").stdout}`;
    expect(parseText(cli, noisy.replaceAll("\n", "\r\n"))).toEqual(parse(cli, "answer"));
  });

  test("gives no answer when its output stops short of the last event", () => {
    const { stdout } = recorded(cli, "answer");
    expect(parseText(cli, stdout.trim().slice(0, -5))).toBeUndefined();
  });

  test.each(faults.split(" "))("tells %s by its kind, and leaves retrying to the CLI", (fault) => {
    const failure = parse(cli, fault);
    expect(failure).toMatchObject({ kind: kinds[fault], next: expect.any(String) });
    expect(failure).not.toHaveProperty("retryAfterMs");
  });
});

test.each(["codex", "claude", "gemini", "grok", "opencode", "qwen"])(
  "%s counts cached tokens once, within the input",
  (cli) => {
    const usage = { inputTokens: 1000, cachedTokens: 200, outputTokens: 50 };
    expect(parse(cli, "answer").usage).toMatchObject(usage);
  },
);

test("a cost is reported only where the vendor knew it", () => {
  const costs = ["claude", "grok", "opencode"].map((cli) => parse(cli, "answer").usage.usd);
  expect(costs).toEqual([expect.closeTo(0.00424, 5), undefined, undefined]);
});

test.each(["codex", "claude"])("%s names the model that answered, not the one asked for", (cli) => {
  expect(parse(cli, "rerouted").model).toMatch(/served/i);
});

test.each([
  ["codex", "text", ""],
  ["claude", "text", ""],
  ["opencode", "text", ""],
  ["qwen", "kind", "empty"],
  ["copilot", "kind", "empty"],
])("%s makes nothing up for an empty answer", (cli, field, value) => {
  expect(parse(cli, "empty")[field]).toBe(value);
});

test("a plan's limit comes with the time at which it resets", () => {
  expect(parse("claude", "quota").resetsAt).toBe("2026-12-25T20:09:26.000Z");
  for (const cli of ["codex", "gemini", "copilot"]) {
    expect(Date.parse(parse(cli, "quota").resetsAt)).toBeGreaterThan(Date.now());
  }
});

test("an answer that is only in structured_output is found, in an array after hook events", () => {
  const result = { ...eventsOf("claude", "answer").at(-1), result: "" };
  const stdout = JSON.stringify([{ type: "system", subtype: "hook_started" }, result], null, 2);
  expect(parseText("claude", stdout).text).toBe(ANSWER);
});

test("an answer in an earlier event is found behind a closing remark", () => {
  const events = eventsOf("codex", "answer");
  const remark = { type: "item.completed", item: { type: "agent_message", text: "That is all." } };
  expect(parseText("codex", asLines(events.toSpliced(-1, 0, remark))).text).toBe(ANSWER);
});

test("an answer in a code fence is passed on, though Grok's own check turned it down", () => {
  expect(parse("grok", "prose")).toMatchObject({
    kind: "answer",
    text: expect.stringContaining(ANSWER),
  });
});

test.each(["opencode", "grok"])("%s gives one clean answer after a stream was cut once", (cli) => {
  expect(parse(cli, "cut-once").text).toBe(ANSWER);
});

test("a server that cannot be reached is not taken for a cut-off answer", () => {
  const line = recorded("codex", "offline").stdout.split("\n")[2];
  expect(vendors.codex.watch(line, "stdout")).toMatchObject({
    kind: "crashed",
    message: expect.stringContaining("Connection refused"),
  });
});
