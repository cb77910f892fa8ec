// The whole command, from the start of its process to its end, against the calls that it must
// wait for: positions, the clerk and cross-examination.
import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { main } from "../test/support/main.js";
import { mockApi } from "../test/support/mock-api.js";

const seatScript = join(import.meta.dirname, "support/two-second-seat.sh");

function run(command, args, { input = "", ...options }) {
  const running = promisify(execFile)(command, args, options);
  running.child.stdin.end(input);
  return running.then(({ stdout }) => stdout);
}

const askSeat = (position, step, input) =>
  run("sh", [seatScript, position], { input, env: { ...process.env, TRIBUNAL_STEP: step } });

async function timed(work) {
  const start = performance.now();
  const result = await work();
  return { result, ms: performance.now() - start };
}

async function bestOfThree(trial) {
  const trials = [await trial(), await trial(), await trial()];
  return trials.reduce((best, next) => (next.ms < best.ms ? next : best));
}

/** The same seat behind a model API. The model's name is its position. */
async function replyTo({ model, text }) {
  const step = text.includes("You are the clerk")
    ? "clerk"
    : text.includes("## Your claims")
      ? "cross-examination"
      : "position";
  return { text: await askSeat(model, step, text) };
}

export default async function measure() {
  const home = mkdtempSync(join(tmpdir(), "tribunal-bench-"));
  const cwd = join(home, "project");
  mkdirSync(cwd);
  writeFileSync(join(cwd, "cart.js"), "export const fee = 5;\n");
  const env = { PATH: process.env.PATH, HOME: home, TRIBUNAL_HOME: join(home, "store") };
  const api = await mockApi(replyTo);

  const byCommand = (position) => ({ command: ["sh", seatScript, position] });
  const byApi = (position) => ({ baseUrl: `${api.url}/v1`, model: position });
  function panel(reach, positions, ...flags) {
    const seats = positions.map((held, n) => [`seat${n}`, { ...reach(held), family: `f${n}` }]);
    const config = join(home, "config.json");
    const defaultSeats = seats.map(([name]) => name);
    writeFileSync(config, JSON.stringify({ seats: Object.fromEntries(seats), defaultSeats }));
    const args = ["panel", "Is the fee fair?", "--config", config, "--no-smoke-test", "--json"];
    return timed(async () =>
      JSON.parse(await run(process.execPath, [main, ...args, ...flags], { cwd, env })),
    );
  }

  try {
    const floor = await timed(async () => {
      for (const step of ["position", "clerk", "cross-examination"]) await askSeat("no", step, "");
    });
    const split = ["yes", "no"];
    const agreed = await panel(byCommand, ["no", "no"]);
    const quick = await panel(byCommand, ["no", "no"], "--quick");
    const two = await bestOfThree(() => panel(byCommand, split));
    const eight = await bestOfThree(() => panel(byCommand, Array(4).fill(split).flat()));
    const remote = await bestOfThree(() => panel(byApi, split));

    const calls = (work, { result }, most) => ({ work, value: result.calls, unit: "calls", most });
    const ratio = (seats, { ms }) => ({
      work: `a contested panel of ${seats}, against three such calls in a row`,
      ...{ value: ms / floor.ms, unit: "times", most: 1.1 },
    });
    return [
      ratio("two 2 s seats", two),
      ratio("eight 2 s seats", eight),
      ratio("two 2 s API seats", remote),
      calls("two seats that agree", agreed, 3),
      calls("two seats that disagree", two, 5),
      calls("two seats that agree, with --quick", quick, 2),
    ];
  } finally {
    api.close();
    rmSync(home, { recursive: true, force: true });
  }
}
