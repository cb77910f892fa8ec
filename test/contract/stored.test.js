import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { describe, expect, test } from "vitest";
import { FORMAT } from "../../dist/hearing/case.js";
import { amend, decide, lookBack, readRun, render } from "../../dist/index.js";
import { user } from "../support/cli.js";
import { substanceOf } from "../support/hearing.js";
import { moves } from "../support/panel.js";
import { leadUpTo, scenarios } from "../support/scenarios.js";
import { scratch, writeFiles } from "../support/scratch.js";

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

const runs = readdirSync(stored)
  .filter((name) => name.startsWith("format-"))
  .flatMap((format) => readdirSync(join(stored, format)).map((name) => `${format}/${name}`));

const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name));

/** A scenario up to its own run, with no call on record yet. */
async function ready(scenario) {
  const me = userOf(scenario.parentScripts ?? scenario.scripts, scenario.project());
  const { words } = await leadUpTo(scenario, me);
  for (const [seat, script] of Object.entries(scenario.scripts)) {
    me.script(seat, script);
    rmSync(join(me.env.HOME, `${seat}.json.log`), { force: true });
  }
  return { ...me, hold: (...flags) => me.run([...words, ...flags]) };
}

/** Copies a user's store, with other names for their folders. */
function keep({ cwd, env }, folder) {
  for (const file of filesIn(env.TRIBUNAL_HOME)) {
    const text = readFileSync(file, "latin1")
      .replaceAll(cwd, "/nowhere/project")
      .replaceAll(basename(cwd), "project")
      .replaceAll(env.HOME, "/nowhere/home");
    writeFiles(folder, { [relative(env.TRIBUNAL_HOME, file)]: Buffer.from(text, "latin1") });
  }
}

if (process.env.TRIBUNAL_STORE_RUNS) {
  const own = `format-${FORMAT}`;
  // A released folder is never written again, so later kinds of run lie beside it.
  const into = existsSync(join(stored, own)) ? `${own}-added` : own;
  const missing = Object.keys(scenarios).filter(
    (name) => ![own, into].some((format) => runs.includes(`${format}/${name}`)),
  );

  test.each(missing)("a finished and a paused %s are stored", async (name) => {
    const [scenario, folder] = [scenarios[name], join(stored, into, name)];
    const [finishing, pausing] = [await ready(scenario), await ready(scenario)];
    const { json } = await finishing.hold("--json");
    const { code } = await pausing.hold(`--max-calls=${json.calls - 1}`);
    expect([json.state, code]).toEqual(["finished", 3]);

    keep(finishing, join(folder, "finished"));
    keep(pausing, join(folder, "paused"));
    // What the seats have yet to say.
    const left = Object.entries(scenario.scripts).map(([seat, script]) => {
      const made = (step) => pausing.calls(seat).filter((call) => call.step === step).length;
      const rest = ([step, said]) => [step, Array.isArray(said) ? said.slice(made(step)) : said];
      return [seat, Object.fromEntries(Object.entries(script).map(rest))];
    });
    writeFileSync(join(folder, "seats.json"), JSON.stringify(Object.fromEntries(left)));
  });
}

describe.each(runs)("%s", (name) => {
  const folder = join(stored, name);
  const line = readdirSync(join(folder, "finished/runs")).map((id) =>
    readJson(folder, "finished/runs", id, "verdict.json"),
  );
  const verdict = line.find(({ parent }) => parent) ?? line[0];
  const { run } = verdict;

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
    const sat = { runs: line.length };
    expect(await lookBack({ env })).toMatchObject({ models: [sat, sat] });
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
