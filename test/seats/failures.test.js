import { describe, expect, test } from "vitest";
import { panel } from "../../dist/index.js";
import { commandSeat } from "../../src/seats/command.ts";
import { agreeing } from "../support/panel.js";
import { scratch } from "../support/scratch.js";
import { isolated, scripted } from "../support/seats.js";
import { recorded } from "./cli/recorded.js";
import { print, standIn } from "./cli/stand-in.js";

const whole = JSON.stringify(agreeing.elm.position);
const half = whole.slice(0, whole.length / 2);

/** How a panel tells the failure of a seat that runs a real program. */
async function failureOf(seat) {
  const seats = [seat, scripted("ash", agreeing.ash)];
  const options = { question: "Drop the fee?", seats, env: isolated(), cwd: scratch() };
  const { state, failures } = await panel(options);
  expect([state, failures.length]).toEqual(["paused", 1]);
  return failures[0];
}

describe("a command seat", () => {
  test.each([
    [{ stderr: "Error: 401 Unauthorized", exit: 1 }, "auth", /Log in/],
    [{ stderr: "404: The model m does not exist.", exit: 1 }, "wrong-model", /SEAT:MODEL/],
    [{ stderr: "HTTP 429 Too Many Requests", exit: 1 }, "rate-limit", /Wait/],
    [{ stderr: "You have hit your usage limit. Try again in 3 hours." }, "quota", /resets/],
    [{ stderr: "500 Internal Server Error", exit: 1 }, "crashed", /If it recurs/],
    [{ stderr: "The maximum context length is 8192.", exit: 1 }, "truncated", /Shorten/],
    [{ stdout: half }, "truncated", /narrow the brief/],
    [{}, "empty", /another seat/],
  ])("that ends with %j pauses a panel as %s", async (output, kind, advice) => {
    const command = [process.execPath, "-e", `${print(output)} process.exitCode = ${output.exit}`];
    const seat = commandSeat({ name: "mine", family: "acme", command }, {});
    expect(await failureOf(seat)).toMatchObject({ kind, next: expect.stringMatching(advice) });
  });
});

describe("a CLI", () => {
  const ending = (result) => {
    const stdout = JSON.stringify({ type: "result", is_error: false, ...result });
    return standIn("claude", print({ stdout })).seat;
  };
  const erring = (api_error_status, result) => ending({ is_error: true, api_error_status, result });

  test("that only says what it will do has given no position", async () => {
    expect(await failureOf(ending({ result: "I'll read the files now." }))).toMatchObject({
      kind: "malformed",
      message: expect.stringContaining("I'll read the files now."),
      remedies: ["retry", "replace"],
    });
  });

  test("that glues half a copy before its answer has not answered", async () => {
    expect((await failureOf(ending({ result: half + whole }))).kind).toBe("truncated");
  });

  test("whose server names another model than the pin is wrong-model", async () => {
    const { seat } = standIn("codex", print(recorded("codex", "rerouted")), { model: "gpt-5.5" });
    expect(await failureOf(seat)).toMatchObject({
      kind: "wrong-model",
      message: expect.stringMatching(/gpt-5.5 was asked for, but .*served/i),
    });
  });

  test.each([
    [404, "The model claude-2 has been retired.", "wrong-model", /SEAT:MODEL/],
    [401, "Invalid API key", "auth", /claude auth login/],
    [400, "Credit balance is too low", "quota", /Add credit/],
  ])("tells %s %j apart, with its own next step", async (status, words, kind, advice) => {
    expect(await failureOf(erring(status, words))).toMatchObject({
      kind,
      message: expect.stringContaining(words),
      next: expect.stringMatching(advice),
    });
  });

  test("at its weekly limit gives the time to wait for", async () => {
    const words = "You've hit your weekly limit · resets Jan 4, 2099, 8pm (Europe/Paris)";
    expect(await failureOf(erring(429, words))).toMatchObject({
      kind: "quota",
      resetsAt: "2099-01-04T19:01:00.000Z",
      remedies: ["retry", "wait", "replace"],
    });
  });
});
