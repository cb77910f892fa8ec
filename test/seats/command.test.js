import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { commandSeat } from "../../src/seats/command.ts";
import { descendant, FOR_EVER, seatRequest } from "../support/programs.js";

function ask(source, request, { env = {}, listed } = {}) {
  const command = [process.execPath, "-e", source];
  const seat = commandSeat(
    { kind: "command", name: "mine", family: "acme", command, env: listed },
    env,
  );
  return seat.ask(seatRequest(request));
}

test("a command starts in the snapshot, with a 2 MB prompt, its step and its schema", async () => {
  const request = seatRequest({ prompt: "é".repeat(1_000_000), step: "clerk" });
  const source = `
    const { readFileSync } = require("fs");
    const { TRIBUNAL_STEP: step, TRIBUNAL_SCHEMA: file } = process.env;
    const [prompt, schema] = [readFileSync(0, "utf8"), JSON.parse(readFileSync(file))];
    console.log(JSON.stringify({ length: prompt.length, step, schema, file, cwd: process.cwd() }));`;

  const seen = JSON.parse((await ask(source, request)).text);

  const { schema, cwd } = request;
  expect(seen).toMatchObject({ length: 1_000_000, step: "clerk", schema, cwd });
  expect(existsSync(seen.file)).toBe(false);
});

test("a command gets the listed environment, the names it asks for, and the marker", async () => {
  const kept = { HOME: "/home/me", https_proxy: "proxy", SystemRoot: "C:\\Windows", MY_KEY: "k" };
  const withheld = { CLAUDECODE: "1", OPENAI_API_KEY: "k", NODE_OPTIONS: "--bad", GIT_DIR: "x" };
  const options = { env: { ...kept, ...withheld }, listed: ["MY_KEY"] };

  const seen = JSON.parse(
    (await ask("console.log(JSON.stringify(process.env))", {}, options)).text,
  );

  expect(seen).toMatchObject({ ...kept, TRIBUNAL_SEAT: expect.any(String) });
  expect(Object.keys(withheld).filter((name) => name in seen)).toEqual([]);
});

test("stderr travels beside the text, which is left for the hearing to judge", async () => {
  const reply = await ask('console.error("Rate limit exceeded")');
  expect(reply).toEqual({ kind: "answer", text: "", diagnostics: "Rate limit exceeded\n" });
});

test.each([
  ["Error: 401 Unauthorized", "auth"],
  ["You have hit your usage limit. Try again in 3 hours.", "quota"],
  ["Segmentation fault", "crashed"],
])("an exit with 1 after %j is %s, whatever it answered", async (words, kind) => {
  const reply = await ask(`console.log("{}"); console.error("${words}"); process.exit(1)`);
  expect(reply).toMatchObject({ kind, message: expect.stringContaining(words) });
  expect(reply.next).toBeTruthy();
});

test("a command that is not there is named", async () => {
  const seat = commandSeat(
    { name: "mine", family: "acme", command: ["no-such-agent"] },
    { PATH: "" },
  );
  expect(await seat.ask(seatRequest())).toMatchObject({
    kind: "not-installed",
    message: expect.stringContaining("no-such-agent"),
  });
});

test("output over the limit names the limit", async () => {
  const reply = await ask(`process.stdout.write(Buffer.alloc(17 * 2 ** 20, "x")); ${FOR_EVER}`);
  expect(reply).toMatchObject({ kind: "truncated", message: expect.stringContaining("16 MB") });
});

test("heartbeats do not hold off the deadline, and no descendant outlives it", async () => {
  const grandchild = descendant({ leavesGroup: true });
  const deadline = new AbortController();
  const heartbeat = 'setInterval(() => console.log("thinking"), 10)';
  const asking = ask(grandchild.source + heartbeat, { signal: deadline.signal });
  await grandchild.started();

  deadline.abort();

  expect((await asking).kind).toBe("timeout");
  await grandchild.ended();
});

test.runIf(process.platform === "linux")("a daemon left by a seat that answered ends", async () => {
  const daemon = descendant({ leavesGroup: true });
  expect(await ask(`${daemon.source} console.log("{}")`)).toMatchObject({ text: "{}\n" });
  await daemon.ended();
});
