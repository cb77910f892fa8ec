import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readJournal } from "../../dist/hearing/journal.js";
import { listRuns } from "../../dist/index.js";
import { user } from "../support/cli.js";
import { leadUpTo } from "../support/scenarios.js";
import { scratch } from "../support/scratch.js";

const seatProgram = join(import.meta.dirname, "../fixtures/faulty-seat.js");
const MOST_STARTS = 15;

/**
 * Runs a scenario through the command with these faults, and resumes it to its end as a user would.
 * `repeated` are the calls that a seat got after the journal already held their answer.
 */
export async function endure(scenario, { faults = {}, killAfterMs } = {}) {
  const { project, scripts } = scenario;
  const me = user({ cwd: project(), scripts, env: { TMPDIR: scratch() } });
  const seats = {};
  for (const [name, script] of Object.entries(scripts)) {
    me.script(name, { script: scenario.parentScripts?.[name] ?? script, faults: [] });
    const command = [process.execPath, seatProgram, join(me.env.HOME, `${name}.json`)];
    seats[name] = { command, family: name };
  }
  writeFileSync(me.config, JSON.stringify({ seats }));
  const { parent, words: command } = await leadUpTo(scenario, me);
  for (const [name, script] of Object.entries(scripts)) {
    me.script(name, { script, faults: faults[name] ?? [] });
    rmSync(join(me.env.HOME, `${name}.json.log`), { force: true });
  }
  const calls = () =>
    Object.keys(scripts).flatMap((seat) =>
      me.calls(seat).map((call, at) => ({ ...call, id: `${seat}/${at}`, key: seat + call.asked })),
    );

  const started = performance.now();
  const [stops, repeated, answered] = [[], [], new Set()];
  let words = [...command, "--timeout", "6"];
  while (stops.length < MOST_STARTS) {
    const before = new Set(calls().map(({ id }) => id));
    const fresh = () => calls().filter(({ id }) => !before.has(id));
    const { child, done } = me.start([...words, "--json"]);
    const kill = () => child.kill("SIGKILL");
    const timer = killAfterMs && stops.length === 0 && setTimeout(kill, killAfterMs);
    const watch = setInterval(() => fresh().some(({ fault }) => fault === "kill") && kill(), 25);
    const exit = await done;
    clearTimeout(timer);
    clearInterval(watch);
    repeated.push(...fresh().filter(({ key }) => answered.has(key)));

    if (exit.code === 0) {
      return {
        ...{ verdict: exit.json, stops, repeated, ms: performance.now() - started },
        pids: calls().flatMap(({ pids }) => pids),
        snapshots: readdirSync(join(me.env.TRIBUNAL_HOME, "snapshots")),
      };
    }
    if (exit.code !== null && exit.code !== 3) throw new Error(`Exit ${exit.code}: ${exit.stderr}`);
    stops.push(exit.code === null ? "kill" : exit.json.failures[0].kind);

    // Killed before the run was opened, the user starts it again.
    const [opened] = await listRuns({ env: me.env });
    if (opened?.run === parent) continue;
    words = ["resume", opened.run, "--resend"];
    for (const key of answeredIn(me.folderOf(opened.run))) answered.add(key);
  }
  throw new Error(`The run did not end after ${stops}.`);
}

function answeredIn(folder) {
  return readJournal(folder)
    .filter(({ type }) => type === "answered")
    .map(({ seat, call }) => ({ seat, path: join(folder, `${call}.prompt.md`) }))
    .filter(({ path }) => existsSync(path))
    .map(({ seat, path }) => {
      const [question] = readFileSync(path, "utf8").split("\nYour first reply to this could not");
      return seat + createHash("sha256").update(question).digest("hex");
    });
}
