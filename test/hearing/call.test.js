import { chmodSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { hold, promptOf, steps, verdictOf } from "../support/hearing.js";
import { agreeing, cart, claim, differing, position } from "../support/panel.js";
import { scratch, writeFiles } from "../support/scratch.js";
import { keys } from "../support/secrets.js";

const good = agreeing.elm.position;
const elmSays = (...answers) => ({ ...agreeing, elm: { position: answers } });
const reply = (facts) => ({ kind: "answer", text: JSON.stringify(good), ...facts });

describe("failures", () => {
  test("a malformed answer is asked for once more, with the reason", async () => {
    const { result, seats } = await hold(elmSays({ ...good, claims: 3 }, good));
    expect(seats.elm.requests[1].prompt).toMatch(/could not be used: .*claims: /);
    expect(result).toMatchObject({ outcome: "dont", calls: 4, deviations: [{ seat: "elm" }] });
  });

  test("a second one pauses the run, and the other seat's answer is kept", async () => {
    const { result, seats, resume } = await hold(
      elmSays("I'll read the files now.", "Soon.", good),
    );
    expect(result).toMatchObject({
      ...{ state: "paused", outcome: null, claims: [] },
      failures: [{ seat: "elm", kind: "malformed" }],
    });
    expect((await resume()).outcome).toBe("dont");
    expect(steps(seats.ash)).toEqual(["position", "clerk"]);
  });

  test("two of four seats timing out is a pause, and never a conclusion", async () => {
    const hangs = {
      position: ({ signal }) =>
        new Promise((_, reject) => signal.addEventListener("abort", reject)),
    };
    const result = await verdictOf({ ...agreeing, oak: hangs, yew: hangs }, { timeout: 0.2 });
    expect(result.failures).toMatchObject([
      { seat: "oak", kind: "timeout", next: expect.stringContaining("--timeout") },
      { seat: "yew", kind: "timeout" },
    ]);
  });

  test("a passing fault is retried a bounded number of times, each in the record", async () => {
    const busy = { kind: "rate-limit", message: "Slow down.", retryAfterMs: 1 };
    expect((await verdictOf(elmSays(busy, busy, good))).deviations).toHaveLength(2);
    const { result, seats } = await hold(elmSays(busy));
    expect([result.state, seats.elm.requests.length]).toEqual(["paused", 4]);
  });

  test.each(["auth", "quota", "refused", "truncated"])("%s is never retried", async (kind) => {
    const { result, seats } = await hold(elmSays({ kind, message: "Its own words." }));
    expect(result.failures).toMatchObject([{ kind, message: "Its own words." }]);
    expect(seats.elm.requests).toHaveLength(1);
  });

  test("another model than the pin is wrong-model, and a dated one is the pin", async () => {
    const traits = { elm: { model: "gpt-5.5" } };
    const served = (model) => verdictOf(elmSays(reply({ model })), { traits });
    expect((await served("gpt-5.5-mini")).failures).toMatchObject([{ kind: "wrong-model" }]);
    expect((await served("gpt-5.5-2026-04-23")).record.seats[1]).toMatchObject({
      asked: "gpt-5.5",
      served: ["gpt-5.5-2026-04-23"],
    });
  });
});

describe("cost", () => {
  const usage = { inputTokens: 1000, outputTokens: 100 };

  test("each seat's cost is marked reported, estimated or unknown", async () => {
    const { record } = await verdictOf({
      ...elmSays(reply({ usage: { ...usage, usd: 0.25 } })),
      oak: { position: reply({ usage, model: "gpt-4o" }) },
    });
    expect(record.seats.map(({ cost }) => cost)).toEqual([
      { usd: null, basis: "unknown" },
      { usd: 0.25, basis: "reported" },
      { usd: expect.closeTo(0.0035, 6), basis: "estimated" },
    ]);
    expect(record).toMatchObject({ cost: { basis: "unknown" }, tokens: { input: 2000 } });
  });

  test("--max-calls pauses before the call that would pass it", async () => {
    const { result, resume } = await hold(differing, { maxCalls: 3 });
    expect(result).toMatchObject({ state: "paused", calls: 3 });
    expect(result.failures[0].kind).toBe("budget");
    expect(await resume({ maxCalls: 5 })).toMatchObject({ state: "finished", calls: 5 });
  });

  test("--max-cost pauses before a call that could cost as much as the seat's last", async () => {
    const text = JSON.stringify(agreeing.ash.position);
    const ash = { ...agreeing.ash, position: reply({ text, usage: { ...usage, usd: 0.6 } }) };
    const notices = [];
    const confirm = (notice) => notices.push(notice) > 0;
    const { result, resume } = await hold({ ...agreeing, ash }, { maxCost: 1, confirm });
    expect(notices[0].notes.join()).toContain("--max-cost cannot bound ash");
    expect(result).toMatchObject({ calls: 2, failures: [{ kind: "budget", step: "clerk" }] });
    expect((await resume({ maxCost: 2 })).state).toBe("finished");
  });
});

test("a call that was cut short counts against --max-cost at its forecast", async () => {
  const cut = { kind: "truncated", message: "The stream was cut." };
  const traits = { elm: { model: "gpt-4o" } };
  const { resume, seats } = await hold(elmSays(cut), { traits, maxCost: 0.5 });
  expect((await resume()).failures).toMatchObject([{ kind: "truncated" }]);
  expect((await resume()).failures).toMatchObject([{ kind: "budget" }]);
  expect(seats.elm.requests).toHaveLength(2);
});

describe("the snapshot", () => {
  test("an edit of the project during the run changes nothing", async () => {
    const cwd = scratch(cart);
    const editing = () => {
      writeFiles(cwd, { "src/cart.js": "// Gone.\n" });
      return good;
    };
    const { result, snapshot } = await hold(elmSays(editing), { cwd });
    expect(result.claims[0].citations[0].status).toBe("exact");
    expect(existsSync(snapshot)).toBe(false);
    expect(readdirSync(cwd).sort()).toEqual(["package.json", "src"]);
  });

  test("a seat that writes its own evidence voids the round", async () => {
    const forged = { path: "src/cart.js", lines: "1", quote: "const free = true;" };
    const forging = ({ cwd }) => {
      chmodSync(join(cwd, forged.path), 0o644);
      writeFileSync(join(cwd, forged.path), forged.quote);
      return position("yes", claim("It is free.", { citations: [forged] }));
    };
    const { result, seats, resume } = await hold(elmSays(forging, good));
    expect(result.failures).toMatchObject([{ kind: "snapshot-changed" }]);
    expect(await resume()).toMatchObject({ outcome: "dont", deviations: [{ kind: "void-round" }] });
    expect(steps(seats.ash)).toEqual(["position", "position", "clerk"]);
  });
});

test("secrets are in no prompt and no stored file, and a masked line still verifies", async () => {
  const line = `export const key = "${keys.github}";`;
  const citations = [{ path: "src/key.js", lines: "1", quote: line }];
  const leaking = position("no", claim(`There is a fee, and ${keys.npm}.`, { citations }));
  const { result, seats, folder } = await hold(elmSays(leaking), {
    cwd: scratch({ ...cart, "src/key.js": line }),
    context: `We use ${keys.openai}.`,
  });
  expect(result.claims[0].citations.at(-1)).toMatchObject({ path: "src/key.js", status: "exact" });
  expect(result.record.notes.join()).toContain("masked");

  const stored = readdirSync(folder).map((name) => readFileSync(join(folder, name), "utf8"));
  const all = [...stored, promptOf(seats.ash, "clerk")].join();
  for (const key of [keys.github, keys.npm, keys.openai]) expect(all).not.toContain(key);
});
