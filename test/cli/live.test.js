import { stripVTControlCharacters } from "node:util";
import stringWidth from "string-width";
import { expect, onTestFinished, test, vi } from "vitest";
import { emptyBoard, update } from "../../dist/cli/live/board.js";
import { drawFrame } from "../../dist/cli/live/frame.js";
import { narrator } from "../../dist/cli/live/lines.js";
import { startProgress } from "../../dist/cli/progress.js";
import { cancelRun } from "../../dist/index.js";
import { traps } from "../report/support/verdicts.js";
import { user } from "../support/cli.js";
import { agreeing, cart } from "../support/panel.js";
import { scratch } from "../support/scratch.js";

const START = Date.parse("2026-03-14T09:30:00Z");
const at = (seconds) => new Date(START + seconds * 1000).toISOString();
const callOf = (seat, step = "position") => ({ call: `${step}-${seat}`, seat, step });
const claimsAt = (seconds, statuses) => ({
  type: "claims",
  at: at(seconds),
  claims: Object.entries(statuses).map(([id, status]) => ({
    ...{ id, status, seats: [], claim: `Claim ${id}.` },
  })),
});

const started = { type: "started", at: at(0), run: "r1", seats: ["ash", "elm", "oak"] };
const usage = { inputTokens: 12_000, outputTokens: 345 };
const events = [
  started,
  { type: "sent", at: at(1), ...callOf("ash") },
  { type: "sent", at: at(1), ...callOf("elm") },
  { type: "activity", at: at(2), ...callOf("elm"), text: "reading src/tax.js" },
  { type: "activity", at: at(3), ...callOf("elm"), text: "reading src/cart.js" },
  { type: "answered", at: at(43), ...callOf("ash"), usage, cost: { usd: 0.25, basis: "reported" } },
  claimsAt(44, { A1: "open", A2: "dropped", B1: "open" }),
  claimsAt(50, { A1: "open", A2: "dropped", B1: "disputed" }),
];

function frameOf(told, window = {}) {
  const board = emptyBoard();
  for (const event of told) update(board, event);
  return drawFrame(board, START + 66_000, { columns: 79, rows: 22, colour: false, ...window });
}

test("the frame shows each seat's step, time, tokens and reading, and then the claims", () => {
  expect(frameOf(events)).toEqual([
    "Run r1 · 1m 06s · 12.3k tokens · about $0.25",
    "",
    "✓ ash  position  42s     12.3k tokens",
    "  answered",
    "⠋ elm  position  1m 05s",
    "  reading src/cart.js",
    "· oak",
    "  waiting",
    "",
    "3 claims: 1 open, 1 dropped, 1 disputed",
    "· A1  open      Claim A1.",
    "✗ A2  dropped   Claim A2.",
    "! B1  disputed  Claim B1.",
  ]);
});

test("a window with little room keeps the claims that changed last", () => {
  expect(frameOf(events, { rows: 11 }).slice(-2)).toEqual([
    "3 claims: 1 open, 1 dropped, 1 disputed",
    "! B1  disputed  Claim B1.",
  ]);
});

test("a failed call shows its cause, and an unknown cost is not passed off as the whole", () => {
  const failure = { kind: "quota", message: "Used up.", cost: { usd: null, basis: "unknown" } };
  const frame = frameOf([...events, { type: "failed", at: at(60), ...callOf("elm"), ...failure }]);
  expect(frame[0]).toContain("at least $0.25");
  expect(frame.slice(4, 6)).toEqual(["✗ elm  position  59s", "  quota: Used up."]);
});

test("a call that a stopped process left behind is not shown as under way", () => {
  expect(frameOf([...events, { ...started, at: at(60) }]).slice(4, 6)).toEqual([
    "· elm",
    "  waiting",
  ]);
});

test("whatever seats say, the frame fits its window and holds no escape code of theirs", () => {
  const words = `${"漢".repeat(9)} ${traps.toReversed().join(" ")}`;
  const call = callOf(words, words);
  const hostile = [
    { ...started, seats: [words] },
    { type: "sent", at: at(1), ...call },
    { type: "activity", at: at(2), ...call, text: traps[8] },
    { type: "claims", at: at(3), claims: [{ id: "A1", status: "open", claim: traps[8] + words }] },
    { type: "note", at: at(4), text: words },
  ];
  for (const [columns, rows] of [79, 39, 10, 1].flatMap((c) => [22, 5, 1].map((r) => [c, r]))) {
    const frame = frameOf(hostile, { columns, rows });
    const coloured = frameOf(hostile, { columns, rows, colour: true });
    expect(frame.length).toBeLessThanOrEqual(rows);
    expect(coloured.filter((line) => stringWidth(line) > columns)).toEqual([]);
    expect(coloured.map(stripVTControlCharacters)).toEqual(frame);
    expect(frame.join("")).not.toMatch(/[\p{Cc}\u202e]|##\[/u);
  }
});

test("a pipe gets a line for each change, and not for each file that is read", () => {
  expect(events.map(narrator()).join("").split("\n")).toEqual([
    "Run r1",
    "ash: position asked",
    "elm: position asked",
    "elm: reading src/tax.js",
    "ash: position answered, 42s, 12.3k tokens",
    "A1 open: Claim A1.",
    "A2 dropped: Claim A2.",
    "B1 open: Claim B1.",
    "B1 disputed: Claim B1.",
    "",
  ]);
});

/** The progress of a terminal that keeps what is written to it. */
async function onTerminal(env = {}) {
  const variables = { TERM: "xterm", NO_COLOR: "", FORCE_COLOR: "", ...env };
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  vi.useFakeTimers({ now: START + 66_000 });
  onTestFinished(() => void vi.useRealTimers().unstubAllEnvs());
  const written = [];
  const write = (text) => written.push(text);
  const terminal = { isTTY: true, columns: 80, rows: 24, hasColors: () => true, write };
  const progress = await startProgress(terminal);
  const play = (told) => {
    told.forEach(progress.show);
    vi.advanceTimersByTime(100);
    return written.splice(0).join("");
  };
  return { terminal, progress, play };
}

test("a terminal gets colour unless NO_COLOR is set, and a dumb one gets plain lines", async () => {
  const green = "\u001b[32m";
  expect((await onTerminal()).play(events)).toContain(green);
  expect((await onTerminal({ NO_COLOR: "1" })).play(events)).not.toContain(green);
  expect((await onTerminal({ TERM: "dumb" })).play(events)).not.toContain("\u001b");
});

test("nothing is redrawn before the run starts or after it stops", async () => {
  const { progress, play } = await onTerminal();
  expect(play([{ type: "note", at: at(0), text: "Testing ash." }])).toBe("Testing ash.\n");
  play(events);
  progress.stop();
  expect(stripVTControlCharacters(play([])).trim()).toMatch(/^Run r1 · .* about \$0.25$/);
  expect(play([])).toBe("");
});

test("after a resize the next frame fits, and starts where the last one did", async () => {
  const { terminal, play } = await onTerminal();
  play(events);
  Object.assign(terminal, { columns: 20, rows: 8 });
  const frame = play([]);
  const lines = stripVTControlCharacters(frame).split("\r\n");
  expect(lines).toHaveLength(7);
  expect(lines.filter((line) => stringWidth(line) >= 20)).toEqual([]);
  expect(frame).toContain("\u001b[J\u001b[6A");
});

test("wait tells a detached run from its start", async () => {
  const ash = { ...agreeing.ash, clerk: { $: { hang: true } } };
  const me = user({ cwd: scratch(cart), scripts: { ...agreeing, ash } });
  const run = (await me.run(["panel", "Fee?", ...me.seat(), "--detach"])).stdout.trim();
  onTestFinished(() => cancelRun(run, { env: me.env }));
  await vi.waitFor(() => expect(me.calls("ash")).toHaveLength(2), 30_000);

  const { code, stderr } = await me.run(["wait", run, "--timeout", "0.5"]);
  expect(code).toBe(4);
  expect(stderr).toMatch(new RegExp(`^Run ${run}\\n\\w+: position asked\\n`));
  expect(stderr).toContain("A1 open: Small carts pay a fee.\n");
  expect(stderr).not.toContain("\u001b");
});
