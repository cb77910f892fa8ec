import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { amend, dismiss, render, review, verify } from "../../../dist/index.js";
import { user } from "../../support/cli.js";
import { hold, promptOf, steps } from "../../support/hearing.js";
import { clerk, concede, withdraw } from "../../support/panel.js";
import { answers, changedCart, finding, findings } from "../../support/review.js";
import { git, writeFiles } from "../../support/scratch.js";
import { isolated, scripted } from "../../support/seats.js";
import {
  branchOfShop,
  commit,
  firstReview,
  histories,
  quoteOf,
  rate,
  rebaseOnNewMain,
  reprice,
  reviewOf,
  secondReview,
} from "../../support/story.js";

const scripts = { runChecks: true, sandbox: false };
const both = (answer) => ({ ash: { review: answer }, elm: { review: answer } });
const fixed = (id, citation) => ({ id, status: "fixed", reason: "Mended.", citations: [citation] });

/** A branch with its first review. `again` reviews it since the last one. */
async function line(seats = firstReview, options = {}, cwd = branchOfShop()) {
  const env = isolated();
  const plain = { protocol: review, question: undefined, env, cwd };
  const held = (playing, more) =>
    hold(playing, {
      ...plain,
      protocol: (all) => review({ ...all, question: undefined }),
      ...more,
    });
  const { result: first } = await held(seats, { base: "main", ...options });
  const again = (playing = both(undefined), more = {}) => held(playing, { since: "last", ...more });
  return { cwd, env, first, again, held };
}

test("an amended commit and a rebase cost no call, and a dismissal alone can clear the change", async () => {
  const { cwd, env, first, again, held } = await line();
  git(cwd, "commit", "--amend", "--message=Other words");
  rebaseOnNewMain(cwd, { "shop.conf": `${git(cwd, "show", "main:shop.conf")}\n\n\n\nzone=1\n` });
  const { result: same, seats } = await again();
  expect(same).toMatchObject({ calls: 0, outcome: "dont", since: { reviewed: "nothing" } });
  expect(steps(seats.ash)).toEqual([]);

  // The user may name an older run of the line.
  for (const id of ["A1", "A2", "A3"]) await dismiss(first.run, id, "Meant.", { env });
  const { result: cleared } = await again();
  expect(cleared).toMatchObject({ calls: 0, outcome: "ship" });
  expect(await render(cleared, "adr")).toContain("drops to zero. You dismissed it: Meant.");
  const { result: plan } = await held(firstReview, { base: "main", dryRun: true });
  expect(plan.notes.join()).toContain("`--since last`");
});

test("a finding without a script closes on two families' quotes of what changed, and no less", async () => {
  const { cwd, first, again } = await line();
  reprice(cwd, 50, 20, "Total");
  const [mended, stale] = [
    quoteOf("rate=20", "4"),
    quoteOf("Prices change in May.", "1", "notes.txt"),
  ];
  const says = (...earlier) => ({ review: reviewOf(mended, [], earlier) });
  const { result } = await again(
    {
      ash: says(fixed("A1", stale), fixed("A2", mended), fixed("A3", quoteOf("label=Total", "6"))),
      elm: says(fixed("A1", stale), fixed("A2", mended), fixed("A3", quoteOf("label=Sum", "6"))),
    },
    { since: first.run },
  );
  expect(histories(result)).toEqual({ A1: "open", A2: "fixed", A3: "open" });

  reprice(cwd, 50, 0, "Total");
  const { result: undone } = await again(both(reviewOf(quoteOf("rate=0", "4"))));
  expect(undone.claims.find(({ id }) => id === "A2")).toMatchObject({
    history: "open",
    standing: "confirmed",
  });
});

test("no seat closes what a script proved, whether or not it may run again", async () => {
  const { cwd, first, again } = await line(firstReview, scripts);
  reprice(cwd, 50, 0, "Totl", "zone=1\n");
  const zone = quoteOf("zone=1", "9");
  for (const options of [{}, scripts]) {
    const seats = both(reviewOf(zone, [], [fixed("A1", zone)]));
    const { result } = await again(seats, { since: first.run, ...options });
    expect(histories(result).A1).toBe("open");
  }
});

test("a dismissal covers its own defect, until its lines change", async () => {
  const { cwd, env, first, again } = await line();
  await dismiss(first.run, "A2", "Exempt.", { env });
  commit(cwd, { "shop.conf": `# May\n${readFileSync(join(cwd, "shop.conf"))}` });
  const other = finding("A rate of 0 is divided by.", 4, { citations: rate.citations });
  const reworded = { ...rate, claim: "No tax is charged.", sameAs: "A2" };
  const { result } = await again({
    ash: {
      review: reviewOf(quoteOf("# May"), [rate, reworded, other]),
      clerk: clerk(),
      "cross-examination": answers(),
    },
    elm: {
      review: reviewOf(quoteOf("# May")),
      "cross-examination": answers(concede("A rate of 0")),
    },
  });
  expect(histories(result)).toEqual({ A1: "open", A2: "dismissed", A3: "open", A4: "new" });
  expect(result.claims.find(({ id }) => id === "A2").place.lines).toBe("5");

  // The quote still passes, but its line is another.
  reprice(cwd, 50, "0.001", "Totl");
  const { result: lapsed, seats } = await again(both(reviewOf(quoteOf("rate=0.001", "4"))));
  expect(lapsed.claims.find(({ id }) => id === "A2")).toMatchObject({
    ...{ history: "open", standing: "confirmed" },
    dismissal: { because: "Exempt.", lapsed: true },
  });
  expect(promptOf(seats.ash, "review")).toContain('"dismissedBeforeItsLinesChanged":"Exempt."');
});

describe("no line of runs reaches a ship that nobody earned", () => {
  const read = both(reviewOf(quoteOf("fee=50", "2")));

  test("a review that was not read is done again, in full", async () => {
    const { first, again } = await line(both(reviewOf(quoteOf("invented"))));
    expect(first).toMatchObject({ outcome: "human-call", coverage: "none" });
    const { result, seats } = await again(read);
    expect(result).toMatchObject({ outcome: "ship", since: { reviewed: "all" } });
    expect(promptOf(seats.ash, "review")).toContain("Prices change in May");
    expect(await render(result, "markdown")).toContain("was not shown to have read the change");
  });

  test("a quote of the part that was read before does not show that the rest was read", async () => {
    const { cwd, again } = await line(read);
    commit(cwd, { "new.conf": "zone=1\n" });
    expect((await again(read)).result.outcome).toBe("human-call");
    expect((await again(read)).result.since.reviewed).toBe("all");
  });

  test("what was left out, or committed meanwhile, is new", async () => {
    const cwd = branchOfShop();
    writeFiles(cwd, { "a.txt": "one\n", "b.txt": "two\n" });
    const one = both(reviewOf(quoteOf("one", "1", "a.txt")));
    const { again } = await line(one, { base: undefined, exclude: ["b.txt"] }, cwd);
    commit(cwd, { "c.txt": "three\n" });
    const { result } = await again(both(reviewOf(quoteOf("two", "1", "b.txt"))));
    expect(result.since.files).toEqual(["b.txt", "c.txt"]);
  });

  test("a failed check is owed until it passes", async () => {
    const { again } = await line(read, { checks: { tests: "exit 1" } });
    expect((await again()).result.reason).toContain('"tests" failed in an earlier run');
    expect((await again()).result.outcome).toBe("human-call");
    expect((await again(undefined, { checks: { tests: "exit 0" } })).result.outcome).toBe("ship");
  });

  test("one family's reading, or another brief, does not count", async () => {
    const kin = { traits: { elm: { family: "ash" } }, allowSameFamily: true };
    const { again } = await line(read, kin);
    expect((await again(read)).result.since.why).toContain("one family alone");
    expect((await again(read, { context: "It is for a bank." })).result.since.why).toContain(
      "brief",
    );
  });

  test("an amendment keeps the open findings and the dismissals", async () => {
    const { cwd, env, again } = await line();
    reprice(cwd, 50, 0, "Totl", "limit=0\n");
    const amendment = { ...answers(), reply: "It changes nothing." };
    const { result, seats } = await again({
      ash: { ...secondReview.ash, amendment },
      elm: { ...secondReview.elm, amendment },
    });
    await dismiss(result.run, "A4", "Closed in May.", { env });
    const amended = await amend(result.run, "We sell books.", { env, seats: Object.values(seats) });
    expect(histories(amended)).toEqual({ A1: "open", A2: "open", A3: "open", A4: "dismissed" });
    expect(amended.outcome).toBe("dont");
    await expect(amend(result.run, "Why?", { env, claim: "A1" })).rejects.toThrow("was argued in");
  });
});

test("a later run keeps the lenses, and each part of the brief that is not given anew", async () => {
  const read = both(reviewOf(quoteOf("fee=50", "2")));
  const asked = { lenses: ["security"], constraints: ["Prices are net."], language: "German" };
  const { cwd, again } = await line(read, { ...asked, context: "A hat shop." });
  commit(cwd, { "new.conf": "zone=1\n" });
  const { result, seats } = await again(both(reviewOf(quoteOf("zone=1", "1", "new.conf"))));
  expect(result.since.reviewed).toBe("changes");
  expect(promptOf(seats.ash, "review")).toContain('lenses: ["security"]');
  expect((await again(read, { context: "A bank." })).result.brief).toMatchObject({
    context: "A bank.",
    constraints: asked.constraints,
    language: "German",
  });
});

test("what fell on an amendment's word stays dismissed, until its lines change", async () => {
  const { cwd, env, first, again } = await line();
  const seats = [
    scripted("ash", { amendment: answers(withdraw("The tax rate")) }),
    scripted("elm", { amendment: answers() }),
  ];
  const amended = await amend(first.run, "We are exempt.", { env, seats, claim: "A2" });
  const rateIn = ({ result }) => result.claims.find(({ id }) => id === "A2");
  expect(rateIn(await again(undefined, { since: amended.run }))).toMatchObject({
    history: "dismissed",
    dismissal: { because: "We are exempt." },
  });

  reprice(cwd, 50, 1, "Totl");
  expect(rateIn(await again(both(reviewOf(quoteOf("rate=1", "4")))))).toMatchObject({
    history: "open",
    standing: "confirmed",
  });
});

test("the command that a review gives for after a fix closes what its script proved", async () => {
  const { cwd, first, again } = await line(firstReview, scripts);
  expect(await render(first, "markdown")).toContain(`review --since ${first.run} --run-checks`);
  reprice(cwd, 5, 0, "Totl");
  const mended = both(reviewOf(quoteOf("fee=5", "2")));
  const { result: waiting } = await again(mended);
  expect(await render(waiting, "terminal")).toContain("shop.conf:2 (changed since the review)");
  expect(await render(waiting, "markdown")).toContain(`--since ${waiting.run} --run-checks`);
  expect(histories((await again(mended, scripts)).result).A1).toBe("fixed");
});

test("a run that the release stored is reviewed again in full, and keeps its findings", async () => {
  const [cwd, env] = [changedCart(), isolated()];
  const stored = join(import.meta.dirname, "../../fixtures/stored/format-1/review/finished");
  cpSync(stored, env.TRIBUNAL_HOME, { recursive: true });
  const [since] = readdirSync(join(stored, "runs"));
  await dismiss(since, "B1", "Meant.", { env });
  const { result } = await hold(both(findings()), { protocol: review, since, cwd, env });
  expect(result.since.why).toContain("did not store enough to be compared");
  expect(histories(result)).toEqual({ A1: "open", B1: "dismissed", B2: "open" });
});

test("what cannot be followed up is refused, with the reason", async () => {
  const { cwd, env, first, again } = await line();
  const { result: panel } = await hold({ ash: {}, elm: {} }, { env, cwd, maxCalls: 1 });
  await expect(again(undefined, { since: panel.run })).rejects.toThrow("has no verdict yet");
  await expect(again(undefined, { since: first.run, cwd: changedCart() })).rejects.toThrow();
  await expect(dismiss(first.run, "C9", "No.", { env })).rejects.toThrow("has no finding");
  await expect(dismiss(first.run, "A1", " ", { env })).rejects.toThrow("--because");
  git(cwd, "switch", "--create", "other");
  await expect(again()).rejects.toThrow("no finished review of this project on other");
});

test("the scripts of a verdict from elsewhere are shown, and not run unasked", async () => {
  const { cwd, env, first } = await line(firstReview, scripts);
  const text = JSON.stringify(first);
  const own = await verify({ text, cwd, env, ...scripts });
  expect(own.claims[0]).toMatchObject({ id: "A1", now: "open", blocks: true });

  const forged = text.replaceAll("grep fee= shop.conf", "echo forged");
  await expect(verify({ text: forged, cwd, env, ...scripts })).rejects.toThrow(
    "only in the sandbox",
  );
  const me = user({ cwd });
  const { code, stderr } = await me.run(["verify", "-", "--run-checks"], { input: forged });
  expect([code, stderr]).toEqual([2, expect.stringMatching(/echo forged.*none was run/s)]);
});
