import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { FORMAT } from "../../dist/hearing/case.js";
import { amend, decide, lookBack, readRun, render } from "../../dist/index.js";
import { user } from "../support/cli.js";
import { substanceOf } from "../support/hearing.js";
import { moves } from "../support/panel.js";
import { scenarios } from "../support/scenarios.js";
import { scratch } from "../support/scratch.js";

const stored = join(import.meta.dirname, "../fixtures/stored");
const seatProgram = join(import.meta.dirname, "../fixtures/scripted-seat.js");
const readJson = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));

/** A user whose seats are found on the PATH, so that a stored run names no place of a machine. */
function userOf(scripts, cwd = scratch()) {
  const me = user({ cwd, scripts });
  const launcher = `#!/bin/sh\nexec node "${seatProgram}" "${me.env.HOME}/$1.json"\n`;
  writeFileSync(join(me.env.PATH, "scripted-seat"), launcher, { mode: 0o755 });
  const seats = Object.keys(scripts).map((name) => [
    name,
    { command: ["scripted-seat", name], family: name },
  ]);
  writeFileSync(me.config, JSON.stringify({ seats: Object.fromEntries(seats) }));
  return me;
}

if (process.env.TRIBUNAL_STORE_RUNS) {
  const folderOf = (name) => join(stored, `format-${FORMAT}`, name);
  const missing = Object.keys(scenarios).filter(
    (name) => !scenarios[name].parent && !existsSync(folderOf(name)),
  );

  test.each(missing)("a finished and a paused %s are stored", async (name) => {
    const { args, project, scripts } = scenarios[name];
    const [finishing, pausing] = [userOf(scripts, project()), userOf(scripts, project())];
    const { json } = await finishing.run([...args, ...finishing.seat(), "--json"]);
    const { code } = await pausing.run([
      ...args,
      ...pausing.seat(),
      `--max-calls=${json.calls - 1}`,
    ]);
    expect([json.state, code]).toEqual(["finished", 3]);

    cpSync(finishing.env.TRIBUNAL_HOME, join(folderOf(name), "finished"), { recursive: true });
    cpSync(pausing.env.TRIBUNAL_HOME, join(folderOf(name), "paused"), { recursive: true });
    // What the seats have yet to say.
    const left = Object.entries(scripts).map(([seat, script]) => {
      const made = (step) => pausing.calls(seat).filter((call) => call.step === step).length;
      const rest = ([step, said]) => [step, Array.isArray(said) ? said.slice(made(step)) : said];
      return [seat, Object.fromEntries(Object.entries(script).map(rest))];
    });
    writeFileSync(join(folderOf(name), "seats.json"), JSON.stringify(Object.fromEntries(left)));
  });
}

const runs = readdirSync(stored)
  .filter((name) => name.startsWith("format-"))
  .flatMap((format) => readdirSync(join(stored, format)).map((name) => `${format}/${name}`));

describe.each(runs)("%s", (name) => {
  const folder = join(stored, name);
  const [run] = readdirSync(join(folder, "finished/runs"));
  const verdict = readJson(folder, "finished/runs", run, "verdict.json");

  test("the finished run opens whole, and prints in every format", async () => {
    const opened = await readRun(run, { env: { TRIBUNAL_HOME: join(folder, "finished") } });
    expect(opened).toMatchObject(verdict);
    for (const format of ["terminal", "markdown", "html", "sarif"]) {
      expect(await render(opened, format)).toContain(run);
    }
  });

  test("the finished run can be decided, and has a decision record", async () => {
    const env = { TRIBUNAL_HOME: scratch() };
    cpSync(join(folder, "finished"), env.TRIBUNAL_HOME, { recursive: true });
    await decide(run, "Wait", { env, because: "it is early." });
    const adr = await render(await readRun(run, { env }), "adr");
    expect(adr).toContain('Chosen option: "Wait", because it is early.');
    expect(await lookBack({ env })).toMatchObject({ models: [{ runs: 1 }, { runs: 1 }] });
    await expect(amend(run, "A fact.", { env })).rejects.toThrow(
      /is gone|only a review or a panel/,
    );
  });

  test("the paused run resumes to the same verdict, with only the call that was left", async () => {
    const me = userOf(readJson(folder, "seats.json"));
    cpSync(join(folder, "paused"), me.env.TRIBUNAL_HOME, { recursive: true });
    const { json } = await me.run(["resume", "--max-calls=100", "--json"]);
    expect(substanceOf(json)).toMatchObject(substanceOf(verdict));
    expect(json.deviations).toEqual([]);
    expect([...me.calls("ash"), ...me.calls("elm")]).toHaveLength(1);
  });
});

test.each([
  ["panel", moves("undecided")],
  ["review", { responses: [], revisions: [] }],
])("a %s of format 1 is amended where its project still is", async (name, amendment) => {
  const me = userOf({ ash: { amendment }, elm: { amendment } }, scenarios[name].project());
  cpSync(join(stored, "format-1", name, "finished"), me.env.TRIBUNAL_HOME, { recursive: true });
  const [run] = readdirSync(join(me.env.TRIBUNAL_HOME, "runs"));
  const kase = readJson(me.folderOf(run), "case.json");
  kase.snapshot.project = me.cwd;
  writeFileSync(join(me.folderOf(run), "case.json"), JSON.stringify(kase));

  const { outcome, claims } = readJson(me.folderOf(run), "verdict.json");
  const child = await amend(run, "A fact.", { env: me.env, smokeTest: false });
  expect(child).toMatchObject({ parent: run, outcome, amended: { claims: [] } });
  expect(child.claims.map(({ id }) => id)).toEqual(claims.map(({ id }) => id));
});
