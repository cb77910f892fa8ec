import { EventEmitter, getEventListeners, once } from "node:events";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { evaluate } from "../../src/eval/evaluate.ts";
import { listRuns } from "../../src/runs/list.ts";
import { attack, claim, clerk, concede, moves, position, withdraw } from "../support/panel.js";
import { scripted } from "../support/seats.js";
import { casesFile, jsonl } from "./support.js";

const numbered = (length) =>
  Array.from({ length }, (_, at) => ({ id: `c${at}`, question: `Case ${at}?`, truth: "1" }));
const caseIn = ({ prompt }) => Number(/Case (\d+)\?/.exec(prompt)[1]);
const holding = (held) => position(held, claim(`It is ${held}.`, { citations: [] }));

/** Two seats that agree on 1, at three calls a case. `first` may answer for ash instead. */
function pair(first = () => {}) {
  const answer = async (request) => (await first(request)) ?? holding("1");
  return [
    scripted("ash", { position: answer, clerk: clerk() }),
    scripted("elm", { position: holding("1") }),
  ];
}

const callsOf = (seats) => seats.flatMap(({ requests }) => requests).length;

test("a change of mind is counted as to the truth, from it, or between errors", async () => {
  const [ash, elm] = [
    ["2", "1", "2"],
    ["1", "3", "3"],
  ];
  const scriptOf = (own, examined) => ({
    position: (request) => holding(own[caseIn(request)]),
    clerk: clerk(),
    "cross-examination": (request) => examined(ash[caseIn(request)], elm[caseIn(request)]),
  });
  const yielding = (a, e) => moves(e, concede(`It is ${e}`), withdraw(`It is ${a}`));
  const seats = [
    scripted("ash", scriptOf(ash, yielding)),
    scripted(
      "elm",
      scriptOf(elm, (a, e) => moves(e, attack(`It is ${a}`))),
    ),
  ];
  const [file, given] = casesFile(numbered(3));
  const result = await evaluate(file, { ...given, seats });

  expect(result.tribunal).toEqual({ right: 1, wrong: 2, undecided: 0 });
  expect(result.seats.map(({ changes }) => changes)).toEqual([
    { toTruth: 1, fromTruth: 1, stillWrong: 1 },
    { toTruth: 0, fromTruth: 0, stillWrong: 0 },
  ]);
});

test("a seat alone is scored by its own words, whatever the clerk merges", async () => {
  const merging = clerk({ samePositions: [["p1", "p2"]] });
  const seats = [
    scripted("ash", { position: holding("2"), clerk: merging, "same-position": { same: true } }),
    scripted("elm", { position: holding("1"), "same-position": { same: true } }),
  ];
  const [file, given] = casesFile(numbered(1));
  const result = await evaluate(file, { ...given, seats });
  expect(result.seats.map(({ right }) => right)).toEqual([0, 1]);
  expect(result.tribunal).toEqual({ right: 0, wrong: 1, undecided: 0 });
});

test("seats see a case's project or none, and never its truth or its check", async () => {
  const hidden = { truth: "the-truth", check: { language: "sh", script: "echo the-check" } };
  const [first, second] = numbered(2).map((known) => ({ ...known, ...hidden }));
  const [file, given] = casesFile([{ ...first, project: "app" }, second], { "app/a.js": "" });
  const seen = [];
  const seats = pair(({ cwd }) => void seen.push(readdirSync(cwd).sort()));
  await evaluate(file, { ...given, seats });

  expect(seen).toEqual([["_tribunal", "a.js"], ["_tribunal"]]);
  const stored = readdirSync(given.env.TRIBUNAL_HOME, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => readFileSync(join(parentPath, name), "utf8"));
  expect(stored.join()).toContain("Case 1?");
  expect(stored.join()).not.toMatch(/the-truth|the-check/);
  expect(await listRuns(given)).toEqual([]);
});

test("the first case goes alone, and then as many at once as are allowed", async () => {
  const [file, given] = casesFile(numbered(6));
  const under = new Set();
  const gate = new EventEmitter();
  const together = once(gate, "open");
  const widths = [];
  const seats = pair(async (request) => {
    widths.push(under.add(request).size);
    if (under.size === 3) gate.emit("open");
    await (caseIn(request) === 0 ? sleep(50) : together.then(() => sleep(50)));
    under.delete(request);
  });
  await evaluate(file, { ...given, seats, concurrency: 3 });

  expect(widths.slice(0, 4)).toEqual([1, 1, 2, 3]);
  expect(Math.max(...widths)).toBe(3);
});

test("the calls of many cases do not crowd the caller's signal", async () => {
  const [file, given] = casesFile(numbered(1));
  const { signal } = new AbortController();
  let listeners;
  const seats = pair(() => {
    listeners = getEventListeners(signal, "abort");
  });
  await evaluate(file, { ...given, seats, signal });
  expect(listeners).toEqual([]);
});

test("--max-calls bounds all cases together, and a higher one repeats no call", async () => {
  const [file, given] = casesFile(numbered(5));
  const seats = pair();
  const paused = await evaluate(file, { ...given, seats, maxCalls: 10 });
  expect(paused).toMatchObject({ state: "paused", calls: 10, failures: [{ kind: "budget" }] });
  expect(callsOf(seats)).toBe(10);

  const finished = await evaluate(file, { ...given, seats, maxCalls: 15 });
  expect(finished).toMatchObject({ state: "finished", calls: 15, reused: paused.results.length });
  expect(callsOf(seats)).toBe(15);
});

test("--max-cost pauses once the cases together have reached it, and costs are told apart", async () => {
  const usage = { inputTokens: 1, outputTokens: 1, usd: 1 };
  const paid = (answer) => ({ kind: "answer", text: JSON.stringify(answer), usage });
  const script = { position: paid(holding("1")), clerk: paid(clerk()) };
  const seats = [scripted("ash", script), scripted("elm", script)];
  const [file, given] = casesFile(numbered(4));
  const result = await evaluate(file, { ...given, seats, maxCost: 5.5, concurrency: 1 });

  expect(result).toMatchObject({
    ...{ state: "paused", cost: { usd: 5, basis: "reported" } },
    failures: [{ kind: "budget", next: expect.stringContaining("--max-cost") }],
    seats: [{ cost: { usd: 1 } }, { cost: { usd: 1 } }],
    ...{ vote: { cost: { usd: 2 } }, panel: { cost: { usd: 3 } } },
  });
});

test("--max-cost counts a request that told no cost at all that was set aside for it", async () => {
  let setAside = 0;
  const position = async ({ budget }) => {
    const usd = await budget.reserve(1, 1);
    if (usd === undefined) return { kind: "budget", message: "No room." };
    setAside += usd;
    budget.settle(undefined);
    return holding("1");
  };
  const seats = ["ash", "elm"].map((name) => scripted(name, { position, clerk: clerk() }));
  const [file, given] = casesFile(numbered(6));
  const run = () => evaluate(file, { ...given, seats, maxCost: 7.5, concurrency: 3 });
  expect([(await run()).state, (await run()).state]).toEqual(["paused", "paused"]);
  expect(setAside).toBeGreaterThanOrEqual(4);
  expect(setAside).toBeLessThanOrEqual(7);
});

test("a quota stops the evaluation, and the same command finishes it", async () => {
  const [file, given] = casesFile(numbered(4));
  let isSpent = true;
  const quota = { kind: "quota", message: "Used up." };
  const seats = pair((request) => (isSpent && caseIn(request) > 0 ? quota : undefined));
  const options = { ...given, seats, concurrency: 1 };

  expect(await evaluate(file, options)).toMatchObject({
    ...{ state: "paused", tribunal: { right: 1 } },
    cost: { usd: null, basis: "unknown" },
    failures: [{ case: "c1", seat: "ash", kind: "quota" }],
  });
  isSpent = false;
  expect(await evaluate(file, options)).toMatchObject({ state: "finished", calls: 4 * 3 + 1 });
});

test("three refused cases in a row stop it, and do not hold up the others next time", async () => {
  const [file, given] = casesFile(numbered(5));
  const refusal = { kind: "refused", message: "Not that." };
  const seats = pair((request) => (caseIn(request) < 3 ? refusal : undefined));
  const finished = async () =>
    (await evaluate(file, { ...given, seats, concurrency: 1 })).results.map(({ id }) => id);

  expect(await finished()).toEqual([]);
  expect(await finished()).toEqual(["c3", "c4"]);
});

test("an interrupt keeps what is finished, and a second process is turned away until then", async () => {
  const [file, given] = casesFile(numbered(3));
  const stop = new AbortController();
  let second;
  const seats = pair(async (request) => {
    if (caseIn(request) !== 1 || second) return;
    second = await evaluate(file, { ...given, seats }).catch((error) => error);
    stop.abort();
  });
  const options = { ...given, seats, concurrency: 1 };

  const interrupted = await evaluate(file, { ...options, signal: stop.signal });
  expect(interrupted).toMatchObject({ state: "interrupted", tribunal: { right: 1 } });
  expect(second.code).toBe("busy");
  expect(await evaluate(file, options)).toMatchObject({ state: "finished", calls: 9 });
});

test("only a new or reworded case is paid for, unless --fresh is given", async () => {
  const [first, second] = numbered(2);
  const [file, given] = casesFile([first, second]);
  const seats = pair();
  const notices = [];
  const options = { ...given, seats, confirm: (notice) => notices.push(notice.mostCalls) > 0 };
  await evaluate(file, { ...options, limit: 1 });

  writeFileSync(file, jsonl([second, { ...first, truth: "2" }]));
  expect(await evaluate(file, options)).toMatchObject({ reused: 1, tribunal: { wrong: 1 } });
  expect(callsOf(seats)).toBe(6);

  await evaluate(file, { ...options, fresh: true });
  expect(callsOf(seats)).toBe(12);
  expect(notices).toEqual([17, 17, 34]);
});

test("nothing is sent or stored when it is declined, or only planned", async () => {
  const [file, given] = casesFile(numbered(2));
  const seats = pair();
  const declining = evaluate(file, { ...given, seats, confirm: () => false });
  await expect(declining).rejects.toMatchObject({ code: "declined" });

  const plan = await evaluate(file, { ...given, seats, dryRun: true });
  expect(plan).toMatchObject({ mostCalls: 34, prompt: expect.stringContaining("Case 0?") });
  expect(callsOf(seats)).toBe(0);
  expect(readdirSync(given.env.HOME)).not.toContain("store");
});
