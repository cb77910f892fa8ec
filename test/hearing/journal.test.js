import { cpSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readJournal } from "../../dist/hearing/journal.js";
import { listRuns, readRun } from "../../dist/index.js";
import { hold, substanceOf } from "../support/hearing.js";
import { differing } from "../support/panel.js";
import { scratch } from "../support/scratch.js";

async function finishedRun() {
  const run = await hold(differing, { question: "Should small carts ship free, 从今天起?" });
  const path = join(run.folder, "journal.jsonl");
  return { ...run, path, journal: readFileSync(path) };
}

test("a journal cut at any byte reads as the whole lines before the cut", async () => {
  const { journal, folder } = await finishedRun();
  const events = readJournal(folder);
  const copy = scratch();
  for (let size = 0; size <= journal.length; size += size < 400 ? 1 : 37) {
    const cut = journal.subarray(0, size);
    writeFileSync(join(copy, "journal.jsonl"), cut);
    expect(readJournal(copy)).toEqual(events.slice(0, cut.toString().split("\n").length - 1));
  }
});

test("a journal cut in or after any line resumes to the same verdict, repeating no answer", async () => {
  const { journal, path, folder, result, seats, resume } = await finishedRun();
  const asked = () => seats.ash.requests.length + seats.elm.requests.length;
  const ends = [...journal.keys()].filter((at) => journal[at] === 10);

  for (const size of [0, ...ends.map((end, line) => (line % 2 ? end + 1 : end - line))]) {
    writeFileSync(path, journal.subarray(0, size));
    rmSync(join(folder, "verdict.json"));
    const kept = readJournal(folder).filter(({ type }) => type === "answered").length;
    const before = asked();
    expect(substanceOf(await resume())).toEqual(substanceOf(result));
    expect(asked() - before).toBe(result.calls - kept);
  }
});

test("damage other than a torn last line is an error that names the line", async () => {
  const { journal, path, folder, resume, env } = await finishedRun();
  rmSync(join(folder, "verdict.json"));
  writeFileSync(path, journal.toString().replace(/\n.*\n/, "\n{oops\n"));
  await expect(resume()).rejects.toThrow(/^Line 2 of .*journal.jsonl is damaged/);
  expect(await listRuns({ env })).toMatchObject([{ state: "damaged" }]);
});

test("a finished run is read from its verdict alone", async () => {
  const { folder, result, env } = await finishedRun();
  cpSync(join(folder, "verdict.json"), join(folder, "../copy/verdict.json"));
  expect(await readRun("copy", { env })).toEqual(result);
});

test("a run of a later format asks for an upgrade", async () => {
  const { folder, result, env } = await finishedRun();
  writeFileSync(join(folder, "verdict.json"), JSON.stringify({ ...result, format: 2 }));
  await expect(readRun(result.run, { env })).rejects.toThrow("from a later release");
});

test("the store is the user's alone", async () => {
  const { env, folder } = await finishedRun();
  const modeOf = (path) => statSync(path).mode & 0o777;
  expect([modeOf(env.TRIBUNAL_HOME), modeOf(folder)]).toEqual([0o700, 0o700]);
});
