import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { listRuns, panel } from "../../dist/index.js";
import { hold, verdictOf } from "../support/hearing.js";
import { agreeing, cart, claim, position } from "../support/panel.js";
import { repository, scratch, writeFiles } from "../support/scratch.js";
import { isolated, scripted } from "../support/seats.js";

const crowd = (size) => Array.from({ length: size }, (_, n) => scripted(`seat${n}`, {}));

test.each([
  ["no question", { question: " " }, /question/],
  ["a brief over the limit", { context: "x".repeat(513 * 1024) }, /512 KB/],
  ["one seat", { seats: crowd(1) }, /2 to 8 seats/],
  ["nine seats", { seats: crowd(9) }, /2 to 8 seats/],
  ["a CLI that is not installed", { seats: [...crowd(1), "codex"] }, /not-installed/],
  ["a project that is not there", { cwd: "/no/such/folder" }, /not a folder/],
  ["a file that is not there", { files: ["plan.md"] }, /plan\.md/],
  ["an unknown tie-break", { tieBreak: "loudest" }, /no tie-break/],
  ["a check that `true` would pass", { checks: { CI: "true npm test" } }, /has no name/],
  ["a check that `test` would pass", { checks: { NODE_ENV: "test jest" } }, /has no name/],
  ["a deadline of zero", { timeout: 0 }, /timeout cannot be 0/],
  ["--out under a file", { out: join(import.meta.filename, "out") }, /--out/],
  ["a declined notice", { confirm: () => false }, /Nothing was sent/],
])("%s is refused with the next step, and nothing is spent or left", async (_, options, cause) => {
  const env = isolated();
  const seats = options.seats ?? crowd(2);
  const refusal = panel({ question: "Why?", cwd: scratch(cart), env, seats, ...options });
  await expect(refusal).rejects.toMatchObject({
    ...{ name: "TribunalError", message: expect.stringMatching(cause) },
    next: expect.stringMatching(/\w/),
  });
  expect(seats.flatMap(({ requests = [] }) => requests)).toEqual([]);
  const left = existsSync(env.TRIBUNAL_HOME)
    ? readdirSync(env.TRIBUNAL_HOME, { recursive: true })
    : [];
  expect(left.filter((path) => path.includes("/"))).toEqual([]);
});

test("a store that cannot be written is an error before any call", async () => {
  const seats = crowd(2);
  const env = { ...isolated(), TRIBUNAL_HOME: join(import.meta.filename, "store") };
  await expect(panel({ question: "Why?", cwd: scratch(cart), env, seats })).rejects.toMatchObject({
    code: "store",
    next: expect.stringContaining("TRIBUNAL_HOME"),
  });
  expect(seats[0].requests).toEqual([]);
});

test("a dry run gives the very prompt of the first call, and stores nothing", async () => {
  const { result, seats, env } = await hold(agreeing, { dryRun: true });
  expect(result).toMatchObject({ state: "planned", mostCalls: 17, seats: [{ name: "ash" }, {}] });
  expect([seats.ash.requests, await listRuns({ env })]).toEqual([[], []]);
  expect((await hold(agreeing)).seats.ash.requests[0].prompt).toBe(result.prompt);
});

test("the record is readable by a person, and --out overwrites nothing", async () => {
  const out = scratch();
  await hold(agreeing, { out });
  expect(readdirSync(out).filter((name) => !name.startsWith("."))).toEqual([
    ...["brief.md", "case.json", "clerk-ash.md", "clerk-ash.prompt.md", "journal.jsonl"],
    ...["ledger.md", "position-ash.md", "position-ash.prompt.md", "position-elm.md"],
    ...["position-elm.prompt.md", "verdict.json", "verdict.md"],
  ]);
  const first = readFileSync(join(out, "verdict.json"), "utf8");
  const { run } = await verdictOf(agreeing, { out });
  expect(readFileSync(join(out, "verdict.json"), "utf8")).toBe(first);
  expect(existsSync(join(out, run, "verdict.json"))).toBe(true);
});

test("ten runs at once in one project neither mix nor block each other", async () => {
  const [env, cwd] = [isolated(), repository(cart)];
  let arrive;
  let arrived = 0;
  const allHaveArrived = new Promise((resolve) => {
    arrive = () => ++arrived === 10 && resolve();
  });
  const runs = Array.from({ length: 10 }, (_, n) => {
    const answering = async () => {
      arrive();
      await allHaveArrived;
      return position("no", claim(`There is a fee in run ${n}.`));
    };
    return verdictOf({ ...agreeing, elm: { position: answering } }, { env, cwd });
  });
  for (const [n, { claims }] of (await Promise.all(runs)).entries()) {
    expect(claims[0].statements[1].claim).toBe(`There is a fee in run ${n}.`);
  }
  expect(await listRuns({ env })).toHaveLength(10);
});

test("the notice counts the secrets, and one that only the project names is in no prompt", async () => {
  const password = ["k9Xw", "2mQz7"].join("");
  const cwd = scratch({ ...cart, "db.yml": `password: ${password}`, "old.ini": "pwd=swordfish" });
  const { result, seats, folder } = await hold(agreeing, { cwd, context: `We use ${password}.` });

  expect(result.record.notes).toContain("Masked 2 secrets, in: db.yml; old.ini.");
  const stored = readdirSync(folder).map((name) => readFileSync(join(folder, name), "utf8"));
  expect(seats.ash.requests[0].prompt + stored).not.toContain(password);
});

test.each([
  ["the home folder", scratch, ".", [], "has no project"],
  ["a folder above it", scratch, "ada", [], "has no project"],
  ["a home folder in git", repository, ".", ["ada"], "only the files that git tracks"],
])("in %s, seats see nothing that git does not track", async (_, make, home, seen, note) => {
  const cwd = make({ "ada/.bashrc": "" });
  writeFiles(cwd, { "taxes.txt": "" });
  const env = { ...isolated(), HOME: join(cwd, home) };
  let files;
  const confirm = ({ notes }) => {
    expect(notes.join()).toContain(note);
    const snapshots = join(env.TRIBUNAL_HOME, "snapshots");
    files = readdirSync(join(snapshots, readdirSync(snapshots)[0], "project"));
    return false;
  };
  const asking = panel({ question: "Why?", cwd, env, seats: crowd(2), confirm });
  await expect(asking).rejects.toMatchObject({ code: "declined" });
  expect(files).toEqual(["_tribunal", ...seen]);
});
