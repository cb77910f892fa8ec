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
  expect(await run(command)).toEqual({
    text: `Check: tests\nCommand: ${command}\nResult: exit status 4\n\nin the project\ntwo\nthree\n`,
    result: "exit status 4",
    passed: false,
  });
});

test("colours and control characters are gone from its text", async () => {
  const { text, passed } = await run(String.raw`printf '\033[31mred\033[0m\000\r\nplain'`);
  expect([text.split("\n\n")[1], passed]).toEqual(["red\nplain\n", true]);
});

test("one that does not end is stopped, and has not passed", async () => {
  const stopped = { result: "stopped at the limit of 0.2 s", passed: false };
  expect(await run("sleep 20", { timeoutSeconds: 0.2 })).toMatchObject(stopped);
});

test("its text does not tell where the project is", async () => {
  const { text } = await run('echo "at $PWD/src/a.js:3"');
  expect(text.split("\n\n")[1]).toBe("at ./src/a.js:3\n");
});
