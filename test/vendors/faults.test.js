import { beforeAll, describe, test } from "vitest";
import { agreeing, cart } from "../support/panel.js";
import { API_SEAT, hearing } from "./support/hearing.js";
import { allClis, installed } from "./support/install.js";
import { machine, seatFlags } from "./support/machine.js";

const HOUR_MS = 3_600_000;
const whole = JSON.stringify(agreeing.elm.position);

/** Each fault of the mock, the failure that it must end in, and what the user is told to do. */
const faults = [
  ["429", "rate-limit", /Wait a minute/],
  ["500", "crashed", /status page/],
  ["cut", "truncated", /If it recurs/],
  ["unfinished", "truncated", /If it recurs/],
  ["empty", "empty", /If it recurs/],
  ["token-limit", "truncated", /If it recurs/],
  ["401", "auth", /Check the key in \w+|Run `\w+ auth login`/],
  ["404", "wrong-model", /SEAT:MODEL/],
  ["quota", "quota", /until it resets/],
];

beforeAll(() => Promise.all(allClis.map(installed)));

// Most of the time goes in the CLIs' own waits between retries, so one CLI's tests overlap.
describe.each(allClis)("%s", (cli) => {
  const flags = [...seatFlags(cli), "--seat", API_SEAT, "--no-smoke-test", "--quick", "--json"];

  test.concurrent.for(faults)("%s pauses a panel as %s", async ([fault, kind, advice], context) => {
    const { expect } = context;
    const { tribunal, requestsOf, survivors } = await hearing(context, {
      scripts: { ollama: agreeing.ash, [cli]: { position: { mock: { fault, text: whole } } } },
      files: cart,
    });

    const { code, json } = await tribunal("panel", "Drop the fee?", ...flags, "--timeout", "240");

    const failure = {
      seat: expect.stringContaining(cli),
      kind,
      next: expect.stringMatching(advice),
    };
    expect(json).toMatchObject({ state: "paused", failures: [failure] });
    expect(code).toBe(3);
    expect(requestsOf(cli, "position")).not.toEqual([]);
    expect(await survivors()).toEqual([]);
    if (kind !== "quota") return;
    const hoursLeft = (Date.parse(json.failures[0].resetsAt) - Date.now()) / HOUR_MS;
    expect(hoursLeft).toBeCloseTo(3, 0);
  });

  test.concurrent("recovers from a rate limit and a server's error that pass", async (context) => {
    const answer = { text: '{"sum":42}' };
    const script = [{ fault: "429" }, { fault: "500" }, answer];
    const { ask } = await machine(context, { clis: [cli], script });

    context.expect(await ask(cli)).toMatchObject({ kind: "answer", ...answer });
  });

  test.concurrent("a hang ends at the deadline, with no process left", async (context) => {
    // The deadline falls once the CLI is waiting, however slowly it started.
    const deadline = new AbortController();
    const script = () => {
      setTimeout(() => deadline.abort(), 1000);
      return { fault: "hang" };
    };
    const { ask, survivors } = await machine(context, { clis: [cli], script });

    const { kind, next } = await ask(cli, { signal: deadline.signal });

    context.expect([kind, next]).toEqual(["timeout", context.expect.stringContaining("longer")]);
    context.expect(await survivors()).toEqual([]);
  });
});
