import { expect, test } from "vitest";
import { duel } from "../../../dist/index.js";
import { nextCommands } from "../../../dist/runs/unfinished-view.js";
import { user } from "../../support/cli.js";
import { conceding, draft, duelArgs } from "../../support/duel.js";
import { hold } from "../../support/hearing.js";

test("--manual prints the packet, and how to hand in the critique", async () => {
  const you = user({ scripts: { ash: conceding.ash } });
  const seats = ["--config", you.config, "--no-smoke-test", "--defender", "ash", "--manual"];
  const { code, stdout } = await you.run([...duelArgs, ...seats]);
  expect(code).toBe(3);
  for (const words of ["You are the critic", draft.answer, "tribunal answer"]) {
    expect(stdout).toContain(words);
  }
});

test("after a failed critique, the command that goes on has --resend", async () => {
  const { result } = await hold({ ...conceding, elm: { critique: "" } }, { protocol: duel });
  expect(nextCommands(result)[0]).toEqual(["Go on", `tribunal resume ${result.run} --resend`]);
});

test("--wait does not sit out a limit that only --resend can get past", async () => {
  const limited = { kind: "rate-limit", message: "Slow down." };
  const run = await hold({ ...conceding, elm: { critique: limited } }, { protocol: duel });
  expect((await run.resume({ wait: true })).failures).toMatchObject([{ needsResend: true }]);
  expect(run.seats.elm.requests).toHaveLength(1);
});
