import { expect, test } from "vitest";
import { runOwnCheck } from "../../../src/evidence/checks/own-check.ts";
import { scratch } from "../../support/scratch.js";

function run(command, options) {
  const project = scratch({ ".env": "in the project\n" });
  return runOwnCheck(
    { name: "tests", command },
    { project, env: process.env, timeoutSeconds: 30, ...options },
  );
}

test("it runs in the project, and its text has the result and both streams in order", async () => {
  const command = "cat .env; echo two >&2; echo three; exit 4";
  expect(await run(command)).toBe(
    `Check: tests\nCommand: ${command}\nResult: exit status 4\n\nin the project\ntwo\nthree\n`,
  );
});

test("colours, control characters and secrets are gone from its text", async () => {
  const env = { ...process.env, TOKEN: `ghp_${"wJ8kQ2mZ5".repeat(4)}` };
  const text = await run(String.raw`printf '\033[31mred\033[0m\000\r\n%s' "$TOKEN"`, { env });
  expect(text.split("\n\n")[1]).toBe("red\n[masked secret]\n");
});

test("one that does not end is stopped, and says so", async () => {
  const text = await run("sleep 20", { timeoutSeconds: 0.2 });
  expect(text).toContain("Result: stopped at the limit of 0.2 s");
});
