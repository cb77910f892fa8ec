import { spawn } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import { main } from "./main.js";
import { scratch } from "./scratch.js";
import { isolated } from "./seats.js";

export { main };

const seatProgram = fileURLToPath(new URL("../fixtures/scripted-seat.js", import.meta.url));

/**
 * A user with an empty home folder, who runs the built command in `cwd`. `scripts` become command
 * seats in their config, each of its own family (see fixtures/scripted-seat.js).
 */
export function user({ cwd = scratch(), scripts = {}, env: more = {} } = {}) {
  const env = { ...isolated(), ...more };
  const fileOf = (name) => join(env.HOME, `${name}.json`);
  const script = (name, steps) => writeFileSync(fileOf(name), JSON.stringify(steps));

  const seats = {};
  for (const [name, steps] of Object.entries(scripts)) {
    script(name, steps);
    seats[name] = { command: [process.execPath, seatProgram, fileOf(name)], family: name };
  }
  const config = join(env.HOME, "seats.json");
  writeFileSync(config, JSON.stringify({ seats }));

  /** Starts the command. `done` gives its exit status and output, and `json` if stdout is that. */
  function start(args, { input = "" } = {}) {
    const child = spawn(process.execPath, [main, ...args], { cwd, env });
    child.stdin.on("error", () => {}).end(input);
    const exit = new Promise((resolve) => child.on("close", resolve));
    const done = Promise.all([exit, text(child.stdout), text(child.stderr)]).then(
      ([code, stdout, stderr]) => ({
        code,
        stdout,
        stderr,
        get json() {
          return JSON.parse(stdout);
        },
      }),
    );
    return { child, done };
  }

  return {
    cwd,
    env,
    config,
    script,
    start,
    run: (args, options) => start(args, options).done,
    /** The flags that seat the named scripts, or all of them, with no smoke test. */
    seat: (...names) => [
      ...["--config", config, "--no-smoke-test"],
      ...(names.length > 0 ? names : Object.keys(scripts)).flatMap((name) => ["--seat", name]),
    ],
    /** All that a seat was asked: `{ step, prompt, schema, pids, cwd, env }`. */
    calls(name) {
      const log = `${fileOf(name)}.log`;
      const lines = existsSync(log) ? readFileSync(log, "utf8").split("\n").slice(0, -1) : [];
      return lines.map((line) => JSON.parse(line));
    },
    /** The text of the latest run's journal, as far as it is written. */
    journal() {
      const runs = join(env.TRIBUNAL_HOME, "runs");
      const path = join(runs, readdirSync(runs).sort().at(-1), "journal.jsonl");
      return readFileSync(path, "utf8");
    },
    folderOf: (run) => join(env.TRIBUNAL_HOME, "runs", run),
  };
}
