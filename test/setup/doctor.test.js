import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { doctor } from "../../src/setup/doctor/doctor.ts";
import { user } from "../support/cli.js";
import { mockApi } from "../support/mock-api.js";
import { programs } from "../support/programs.js";
import { scratch, writeFiles } from "../support/scratch.js";
import { isolated } from "../support/seats.js";

/** A stand-in for a CLI that tells its version and its login, and logs how it was started. */
const cli = (status) => `
  const args = process.argv.slice(2).join(" ");
  require("fs").appendFileSync(process.env.HOME + "/started", args + "\\n");
  if (args === "--version") console.log("release 1.2.3");
  else { ${status} }`;
const codex = cli("");
const loggedOutCodex = cli('console.error("Not logged in"); process.exit(1);');
const claude = cli("console.log(JSON.stringify({ loggedIn: true }));");

/** A command seat that does the sum, and gives `lines`, an expression, for the read test. */
const commandSeat = (lines) => `
  const { readFileSync } = require("fs");
  const prompt = readFileSync(0, "utf8");
  const [, a, b] = /What is (\\d+) \\+ (\\d+)/.exec(prompt) ?? [];
  const [, from, to, path] = /Copy lines (\\d+) to (\\d+) of (\\S+)\\./.exec(prompt) ?? [];
  const file = path && readFileSync(path, "utf8").split("\\n");
  console.log(JSON.stringify(a ? { sum: +a + +b } : { lines: ${lines} }));`;

function machine({ installed = {}, config, env: more } = {}) {
  const env = { ...isolated(), ...more };
  env.PATH += delimiter + programs(installed);
  if (config) writeFiles(env.HOME, { ".config/tribunal/config.json": JSON.stringify(config) });
  return { env, cwd: scratch() };
}

const seatOf = ({ seats }, name) => seats.find((seat) => seat.name === name);

function withCommand(source, traits) {
  const seats = { mine: { command: ["agent"], family: "acme", ...traits } };
  return { ...machine({ installed: { agent: source }, config: { seats } }), seats: ["mine"] };
}

async function withApi(script) {
  const api = await mockApi(script);
  onTestFinished(api.close);
  const env = { OPENAI_API_KEY: "dummy-key-for-tests", OPENAI_BASE_URL: `${api.url}/v1` };
  return { api, ...machine({ env }) };
}

function sumIn(prompt) {
  const [, a, b] = /What is (\d+) \+ (\d+)/.exec(prompt);
  return { text: JSON.stringify({ sum: Number(a) + Number(b) }) };
}

describe("without a test", () => {
  test("two CLIs that are logged in make a panel, and are asked only about themselves", async () => {
    const given = machine({ installed: { codex, claude } });
    const found = await doctor(given);

    expect(found).toMatchObject({ ready: true, panel: ["codex", "claude"], problem: null });
    expect(seatOf(found, "claude")).toMatchObject({
      ...{ installed: true, version: "1.2.3", loggedIn: true, family: "anthropic", fix: null },
      fence: expect.stringContaining("only tools that read"),
    });
    const started = readFileSync(join(given.env.HOME, "started"), "utf8").trim().split("\n");
    expect(started.sort()).toEqual([
      "--version",
      "--version",
      "auth status",
      "login status",
      expect.stringMatching(/^sandbox /),
    ]);
  });

  test("a CLI that is missing, logged out or of no known family gets its own fix", async () => {
    const found = await doctor(machine({ installed: { codex: loggedOutCodex, copilot: codex } }));

    expect(found).toMatchObject({ ready: false, panel: [] });
    expect(seatOf(found, "codex")).toMatchObject({ loggedIn: false, fix: "Run `codex login`." });
    expect(seatOf(found, "opencode").fix).toContain("npm install --global opencode-ai");
    expect(seatOf(found, "copilot")).toMatchObject({
      ...{ ready: false, version: "1.2.3", family: null },
      fix: expect.stringContaining("copilot:MODEL"),
    });
  });

  test("it says that a key is withheld from a CLI, or billed with --use-api-keys", async () => {
    const env = { ANTHROPIC_API_KEY: "dummy-key-for-tests" };
    const given = { ...machine({ installed: { claude }, env }), seats: ["claude"] };
    const [withheld, billed] = await Promise.all([
      doctor(given),
      doctor({ ...given, useApiKeys: true }),
    ]);

    expect(withheld.seats[0].billing).toContain("ANTHROPIC_API_KEY withheld");
    expect(billed.seats[0].billing).toBe("by the token, to ANTHROPIC_API_KEY");
  });

  test("a broken seat in the config is a finding, and the others are still shown", async () => {
    const seats = { gone: { command: ["no-such-agent"], family: "acme" }, vague: { model: "x" } };
    const config = { seats, defaultSeats: ["gone", "manual:chatgpt"] };
    const found = await doctor(machine({ config }));

    expect(found).toMatchObject({ panel: config.defaultSeats, problem: "Not ready: gone." });
    expect(seatOf(found, "manual:chatgpt")).toMatchObject({ ready: true, family: "openai" });
    expect(seatOf(found, "vague").fix).toContain("does not say how to reach a model");
  });

  test("seats of one family are each ready, but cannot hold a run", async () => {
    const found = await doctor({ ...machine(), seats: ["manual:chatgpt", "manual:codex"] });
    expect(found).toMatchObject({ ready: false, problem: expect.stringContaining("one family") });
  });

  test("a mistyped --seat is bad usage", async () => {
    await expect(doctor({ ...machine(), seats: ["claud"] })).rejects.toMatchObject({
      code: "usage",
      next: 'Did you mean "claude"?',
    });
  });

  test.runIf(process.platform === "linux")("a missing sandbox stops no run", async () => {
    const given = { ...machine(), seats: ["manual:chatgpt", "manual:claude"] };
    rmSync(join(given.env.HOME, "bin", "bwrap"), { force: true });
    expect(await doctor(given)).toMatchObject({
      ready: true,
      sandbox: { works: false, fix: expect.stringContaining("bubblewrap") },
    });
  });
});

describe("the tests", () => {
  test("a seat that reads the span passes, and nothing but its pass stays in the store", async () => {
    const given = withCommand(commandSeat("file.slice(from - 1, to)"));
    const { seats } = await doctor({ ...given, smokeTest: true, readTest: true });

    expect(seats[0]).toMatchObject({
      ...{ ready: true, smokeTest: { result: "passed" }, readTest: { result: "passed" } },
    });
    expect(readdirSync(given.env.TRIBUNAL_HOME)).toEqual(["smoke"]);
  });

  test.each([
    ["makes lines up", '["0123456789", "abcdefabcd", "9876543210"]', "cannot read the snapshot"],
    ["is one line off", "file.slice(from, +to + 1)", "other lines"],
  ])("a seat that %s fails the read test", async (_, lines, fix) => {
    const { seats } = await doctor({ ...withCommand(commandSeat(lines)), readTest: true });
    expect(seats[0]).toMatchObject({
      ...{ ready: false, readTest: { result: "failed", kind: "misread" } },
      fix: expect.stringContaining(fix),
    });
  });

  test("a seat that fails the sum is asked nothing more, and the key that it quotes is hidden", async () => {
    const source = 'console.error("401: bad key " + process.env.ACME_LOGIN); process.exit(1);';
    const given = withCommand(source, { env: ["ACME_LOGIN"] });
    given.env.OLD_TOKEN = "plain-words";
    given.env.ACME_LOGIN = "plain-words-of-no-known-shape";
    const { seats } = await doctor({ ...given, smokeTest: true, readTest: true });

    expect(seats[0].smokeTest.message).toMatch(/bad key \[masked secret\](?!-)/);
    expect(seats[0]).toMatchObject({ ready: false, readTest: { result: "skipped" } });
  });

  test("an API key is billed only once its seat is named", async () => {
    const { api, ...given } = await withApi(({ text }) => sumIn(text));
    const unnamed = await doctor({ ...given, smokeTest: true });
    expect(seatOf(unnamed, "openai:gpt-6.1-sol").smokeTest.message).toContain(
      "bill OPENAI_API_KEY",
    );
    expect(api.requests).toEqual([]);

    const named = await doctor({ ...given, smokeTest: true, seats: ["openai:gpt-5.5"] });
    expect(named.seats[0].smokeTest).toMatchObject({ result: "passed", model: "gpt-5.5" });
  });

  test("an API seat passes the read test through its tools, line numbers and all", async () => {
    const { api, ...given } = await withApi(({ text, toolResults: [file] }) => {
      const [, from, to, path] = /Copy lines (\d+) to (\d+) of (\S+)\./.exec(text);
      if (!file) return { tool: "read", args: { path } };
      const lines = file.match(/\d+\t[\da-f]{10}/g).slice(from - 1, to);
      return { text: JSON.stringify({ lines }) };
    });
    const { seats } = await doctor({ ...given, readTest: true, seats: ["openai:gpt-5.5"] });
    expect(seats[0].readTest.result).toBe("passed");
    expect(api.requests).toHaveLength(2);
  });

  test.each(["401", "404", "quota"])("the fix for a %s speaks of no run", async (fault) => {
    const { api: _, ...given } = await withApi([{ fault }]);
    const [seat] = (await doctor({ ...given, smokeTest: true, seats: ["openai:gpt-5.5"] })).seats;
    expect(seat.smokeTest.result).toBe("failed");
    expect(seat.fix).not.toMatch(/resume|--replace|--wait/i);
  });

  test("a store that cannot be written is a finding, and does not hide the smoke test", async () => {
    const given = withCommand(commandSeat("[]"));
    given.env.TRIBUNAL_HOME = join(scratch({ file: "" }), "file", "store");
    expect(await doctor({ ...given, smokeTest: true, readTest: true })).toMatchObject({
      store: { works: false, fix: expect.stringContaining("TRIBUNAL_HOME") },
      seats: [{ smokeTest: { result: "passed" }, readTest: { result: "skipped" } }],
    });
  });
});

describe("the command", () => {
  test("on an empty machine it says how to get seats, and exits 0", async () => {
    const { run, env } = user();
    const { code, stdout } = await run(["doctor"]);

    expect(code).toBe(0);
    expect(stdout).toContain("npm install --global @openai/codex");
    expect(stdout).toContain("A run cannot start yet.");
    expect(existsSync(join(env.TRIBUNAL_HOME, "runs"))).toBe(false);
  });

  test("--smoke-test --json asks the seats of --config, and prints one value", async () => {
    const { run, config, calls } = user({ scripts: { ash: {}, elm: {} } });
    const seats = ["--seat", "ash", "--seat", "elm"];
    const { json } = await run(["doctor", "--config", config, ...seats, "--smoke-test", "--json"]);

    expect(json).toMatchObject({ ready: true, panel: ["ash", "elm"] });
    expect(calls("ash").map(({ step }) => step)).toEqual(["smoke-test"]);
  });
});
