import { join } from "node:path";
import { expect, test } from "vitest";
import { loadConfig } from "../../src/config/config.ts";
import { scratch } from "../support/scratch.js";

const USER = "home/.config/tribunal/config.yaml";
const PROJECT = "project/tribunal.yaml";

function load(files, { file, cwd = "project", root = scratch(files) } = {}) {
  const env = { HOME: join(root, "home") };
  return loadConfig({ cwd: join(root, cwd), file: file && join(root, file), env });
}

test("with no file, nothing is set", async () => {
  expect(await load({})).toEqual({ seats: {} });
});

test("the project's file outranks the user's, and --config both", async () => {
  const files = {
    [USER]: "rounds: 1\nmaxSeats: 4\ntimeout: 30\nseats: {codex: {effort: high}}",
    "project/tribunal.json": '{"$schema": "x", "rounds": 3, "maxSeats": 5, "timeout": null}',
    "other.yml": "\uFEFFmaxSeats: 6\r\nrunChecks: yes\r\nseats:\r\n  fast: codex:gpt-5.4-mini\r\n",
  };
  expect(await load(files, { file: "other.yml" })).toEqual({
    seats: { codex: { effort: "high" }, fast: { use: "codex:gpt-5.4-mini" } },
    rounds: 3,
    maxSeats: 6,
    timeout: 30,
    runChecks: true,
  });
});

test("a config pasted with its fence and no-break spaces is read as a clean one", async () => {
  const pasted = "```yaml\nseats:\n\u00a0\u00a0codex:\u00a0{ effort: high }\n```\n";
  expect((await load({ [USER]: pasted })).seats).toEqual({ codex: { effort: "high" } });
});

test.each(["XDG_CONFIG_HOME", "APPDATA"])("%s moves the user's folder", async (variable) => {
  const root = scratch({ "tribunal/config.json": '{"rounds": 1}', [USER]: "rounds: 3" });
  const env = { [variable]: root, HOME: join(root, "home") };
  expect((await loadConfig({ cwd: root, env })).rounds).toBe(1);
});

test("the project's file is found from a subfolder of its repository, and no higher", async () => {
  const files = { [PROJECT]: "rounds: 1", "project/.git": "", "project/inner/.git": "" };
  expect((await load(files, { cwd: "project/src/deep" })).rounds).toBe(1);
  expect((await load(files, { cwd: "project/inner" })).rounds).toBeUndefined();
});

test.each(["", "# nothing yet\n", "seats:\nrounds:\n"])(
  "the file %j sets nothing",
  async (text) => {
    expect(await load({ [USER]: text })).toEqual({ seats: {} });
  },
);

test("a model and an argument that look like numbers stay as typed", async () => {
  const { seats } = await load({
    [USER]: "seats: {a: {model: 4.10, command: [agent, 010, null]}}",
  });
  expect(seats.a).toEqual({ model: "4.10", command: ["agent", "010", "null"] });
});

test("a command's files are found beside the config", async () => {
  const text =
    "seats: {a: {command: [bin/run, seat.js, ./b.js, ~/c, ., run, a/b]}, b: {command: [node]}}";
  const root = scratch({
    "mine/c.yaml": text,
    "mine/seat.js": "",
    "mine/run": "",
    "mine/node": "",
  });
  const { seats } = await load({}, { root, file: "mine/c.yaml" });
  const anchored = ["mine/bin/run", "mine/seat.js", "mine/b.js", "home/c"].map((to) =>
    join(root, to),
  );
  expect([seats.a.command, seats.b.command]).toEqual([[...anchored, ".", "run", "a/b"], ["node"]]);
});

test.each([
  ["maxSeat: 3", "maxSeat", "maxSeats"],
  ["default_seats: [codex]", "default_seats", "defaultSeats"],
  ["seats: {a: {baseURL: x}}", "seats.a.baseURL", "baseUrl"],
  ["seats: {a: {apiKey: x}}", "seats.a.apiKey", "apiKeyEnv"],
])("%s names the file, the key and the nearest", async (text, key, nearest) => {
  await expect(load({ [USER]: text })).rejects.toMatchObject({
    code: "config",
    message: expect.stringContaining(`config.yaml has the unknown key "${key}"`),
    next: `Did you mean "${nearest}"?`,
  });
});

test.each([
  ["maxCost: -1", '"maxCost" must be a number of US dollars'],
  ["rounds: 1.5", '"rounds" must be a whole number'],
  ["maxSeats: 9", "from 2 to 8"],
  ["timeout: 10m", "a number of seconds"],
  ["runChecks: maybe", "true or false"],
  ["defaultSeats: codex, claude", "a list"],
  ["seats: [codex]", "a map"],
  ["seats: {a: {command: my-agent --headless}}", "[my-agent, --headless]"],
  ["seats: {codex: {model: --yolo}}", '"seats.codex.model" must be'],
  ["seats: {a: {baseUrl: localhost:8080}}", "http or https"],
  ["- codex", "must hold keys"],
  ["rounds: 1\nrounds: 2", "line 2"],
])("%j is refused with the cause", async (text, cause) => {
  await expect(load({ [USER]: text })).rejects.toThrow(cause);
});

test.each([
  "seats: {a: {apiKeyEnv: sk-pasted}}",
  'seats: {a: {baseUrl: "https://me:sk-pasted@example.com"}}',
  "seats: {a: {apiKey: sk-pasted}",
])("a key pasted into %j is not repeated", async (text) => {
  const error = await load({ [USER]: text }).catch((thrown) => thrown);
  expect(error.code).toBe("config");
  expect(error.message + error.next).not.toContain("sk-pasted");
});

test("a missing --config file, and two project files, are refused", async () => {
  await expect(load({}, { file: "gone.yaml" })).rejects.toThrow("does not exist");
  await expect(load({ [PROJECT]: "", "project/tribunal.json": "{}" })).rejects.toThrow("Both");
});

const own = "seats: {paid: openai:gpt-5.5, codex: {effort: low}}\nmaxCost: 2\nmaxCalls: 9";

test.each([
  ["seats: {a: {command: [agent]}}", "start a command"],
  ["seats: {a: {use: claude, env: [TOKEN]}}", "hand variables"],
  ['seats: {openai: {baseUrl: "https://example.com"}}', "set an address"],
  ["seats: {ollama: {apiKeyEnv: TOKEN}}", "choose a key"],
  ["runChecks: true", "run checks"],
  ["useApiKeys: true", "bill an API key"],
  ["defaultSeats: [claude, xai:grok-4]", "bill an API key"],
  ["defaultSeats: [claude, paid]", "bill an API key"],
  ["seats: {a: b, b: anthropic:claude-opus-4-8}", "bill an API key"],
  ["seats: {paid: claude}", "redefine"],
  ['seats: {"codex:gpt-5.5": {family: acme}}', "redefine"],
  ["seats: {claude: gemini}", "built-in name"],
])("a project may say %j only when named with --config", async (text, act) => {
  const files = { [USER]: own, [PROJECT]: text };
  await expect(load(files)).rejects.toMatchObject({
    message: expect.stringContaining(act),
    next: expect.stringContaining("--config"),
  });
  await expect(load(files, { file: PROJECT })).resolves.toMatchObject({ maxCost: 2 });
});

test("a project may choose models and free seats, and lower a budget but not raise one", async () => {
  const text =
    "seats: {claude: {model: opus}}\ndefaultSeats: [claude, ollama:qwen3]\nmaxCost: 50\nmaxCalls: 5";
  expect(await load({ [USER]: own, [PROJECT]: text })).toMatchObject({
    seats: { claude: { model: "opus" } },
    defaultSeats: ["claude", "ollama:qwen3"],
    maxCost: 2,
    maxCalls: 5,
  });
});

test("a project's default seat that this user lacks does not stop the config from loading", async () => {
  const { defaultSeats } = await load({ [PROJECT]: "defaultSeats: [codex, theirs]" });
  expect(defaultSeats).toEqual(["codex", "theirs"]);
});
