import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { main } from "../test/support/main.js";

/** A store of reviews like the demo's, half of them about `project`. Every fourth is a child. */
function fillStore(store, verdict, project, size) {
  const idOf = (number) => `20260101-000000-${String(number).padStart(6, "0")}`;
  const at = "2020-01-01T00:00:00.000Z";
  const decision = { kind: "decision", choice: "no", because: "It breaks.", at, byAgent: false };
  for (let number = 0; number < size; number++) {
    const [run, parent] = [idOf(number), number % 4 === 3 ? idOf(number - 2) : null];
    const record = { ...verdict.record, demo: false, project: number % 2 ? project : "/elsewhere" };
    const folder = join(store, "runs", run);
    mkdirSync(folder, { recursive: true });
    const text = JSON.stringify({ ...verdict, run, parent, record }, null, 2);
    writeFileSync(join(folder, "verdict.json"), text);
    if (parent) writeFileSync(join(folder, "addenda.jsonl"), `${JSON.stringify(decision)}\n`);
  }
}

export default async function benchStore() {
  const home = realpathSync(mkdtempSync(join(tmpdir(), "tribunal-bench-")));
  const cwd = join(home, "project");
  const tribunal = (store, args) => {
    const env = { PATH: process.env.PATH, HOME: home, TRIBUNAL_HOME: join(home, String(store)) };
    return execFileSync(process.execPath, [main, ...args], { cwd, env, stdio: "pipe" });
  };
  const measure = (size, args) => {
    const once = () => {
      const started = performance.now();
      tribunal(size, args);
      return performance.now() - started;
    };
    return Math.min(once(), once(), once());
  };
  try {
    mkdirSync(cwd);
    const verdict = JSON.parse(tribunal("demo", ["demo", "review", "--json"]));
    for (const size of [200, 2000]) fillStore(join(home, String(size)), verdict, cwd, size);
    return [["runs", "--here"], ["retro"]].map((args) => ({
      work: `${args.join(" ")} over 2,000 runs, against 200`,
      value: measure(2000, args) / measure(200, args),
      unit: "times",
      most: 10,
    }));
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}
