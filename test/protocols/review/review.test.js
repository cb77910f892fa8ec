import { readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { render, review } from "../../../dist/index.js";
import { hold, promptOf, steps } from "../../support/hearing.js";
import { attack, cart, clerk, concede, keep, real, withdraw } from "../../support/panel.js";
import { answers, changedCart, finding, findings, reviewing } from "../../support/review.js";
import { git, repository, scratch, writeFiles } from "../../support/scratch.js";
import { keys } from "../../support/secrets.js";

const reviewed = (scripts, options) =>
  hold(scripts, { protocol: review, question: undefined, cwd: changedCart(), ...options });
const standings = ({ claims }) => Object.fromEntries(claims.map((c) => [c.claim, c.standing]));

/** Ash alone finds something serious, and elm answers it. */
const lone = (response, { revision = keep("Fees"), ...traits } = {}) => ({
  ash: {
    review: findings(finding("Fees went up.", 5, traits)),
    "second-look": { items: [{ id: "=Fees", move: "keep" }] },
    clerk: clerk(),
    "cross-examination": answers(revision),
  },
  elm: { review: findings(), "cross-examination": answers(response) },
});

describe("findings", () => {
  test("a serious finding of one seat alone is confirmed when the other concedes it", async () => {
    const { result, seats } = await reviewed(reviewing);
    expect(result).toMatchObject({ outcome: "dont", calls: 5 });
    expect(standings(result)).toEqual({
      "Carts of 60 now pay a fee.": "confirmed",
      "The fee is added before tax.": "contested",
      "100 is unnamed.": "unexamined",
    });
    expect(promptOf(seats.ash, "cross-examination")).not.toContain("100 is unnamed");
  });

  test("two seats that attack a finding do not vote it away", async () => {
    const scripts = lone(attack("Fees"));
    const { result } = await reviewed({ ...scripts, oak: scripts.elm });
    expect(result).toMatchObject({ outcome: "human-call", claims: [{ standing: "contested" }] });
  });

  test("a finding that its author withdraws is dismissed", async () => {
    const { result } = await reviewed(lone(attack("Fees"), { revision: withdraw("Fees") }));
    expect(result).toMatchObject({ outcome: "ship", claims: [{ standing: "dismissed" }] });
  });

  test("a finding with no checked quote is never confirmed by a concession", async () => {
    const { result } = await reviewed(lone(concede("Fees"), { citations: [] }));
    expect(result).toMatchObject({ outcome: "human-call", claims: [{ standing: "contested" }] });
  });

  test("a misquote is shown the real lines, and blocks ship if it stays", async () => {
    const citations = [{ ...real, lines: "1", quote: "if (sum <= 100) return sum + 5;" }];
    const { result, seats } = await reviewed(lone(concede("Fees"), { citations }));
    expect(promptOf(seats.ash, "second-look")).toContain(`4|   ${real.quote}`);
    expect(result).toMatchObject({ outcome: "human-call", calls: 3 });
    expect(result.reason).toContain("The quotes of A1 failed");
  });

  test.each([
    ["100", "50", "dont", 0],
    ["50", "100", "ship", 1],
  ])(
    "a blind bet waits for permission (%s against %s)",
    async (line, prediction, outcome, more) => {
      const check = { language: "sh", script: "grep -o '[0-9][0-9]\\+' src/cart.js", expect: line };
      const run = await reviewed(lone(attack("Fees", { prediction }), { check }));
      expect(run.result.outcome).toBe("decide-after-check");
      const opening = (await render(run.result, "markdown")).split("**A1**")[0];
      expect(opening).toContain(`tribunal resume ${run.result.run} --run-checks`);
      const verdict = await run.resume({ runChecks: true, sandbox: false });
      expect(verdict).toMatchObject({ outcome, calls: run.result.calls + more, deviations: [] });
    },
  );

  test("a call is a deviation when scripts that are allowed later change what it relays", async () => {
    const check = { language: "sh", script: "exit 1", expect: "100" };
    const scripts = lone(attack("Fees"), { check });
    const mended = { ...check, script: "grep -o 100 src/cart.js || echo 50" };
    scripts.ash["second-look"] = { items: [{ id: "=Fees", move: "keep", check: mended }] };
    const run = await reviewed(scripts);
    const verdict = await run.resume({ runChecks: true, sandbox: false });
    expect(verdict).toMatchObject({ outcome: "dont", deviations: [{ kind: "asked-again" }] });
    expect(steps(run.seats.elm)).toEqual(["review", "cross-examination", "cross-examination"]);
  });

  const both = {
    ash: {
      review: findings(finding("Fees went up.", 4)),
      clerk: clerk({ same: [["=Fees", "=More"]] }),
    },
    elm: { review: findings(finding("More carts pay.", 5)) },
  };

  test("duplicates merge at the higher severity, and need no cross-examination", async () => {
    const { result } = await reviewed(both);
    expect(result).toMatchObject({ outcome: "dont", calls: 3 });
    expect(result.claims).toMatchObject([{ seats: ["elm", "ash"], severity: 5 }]);
    expect(await render(result, "markdown")).toContain("ash rates it high");
  });

  test.each([
    [attack, "human-call"],
    [concede, "dont"],
  ])(
    "an author that rates a serious finding as mild must answer it (%#)",
    async (move, outcome) => {
      const mild = findings(finding("Fees went up.", 1));
      const { result } = await reviewed({
        ash: { ...both.ash, review: mild, "cross-examination": answers(move("More")) },
        elm: { ...both.elm, "cross-examination": answers(keep("More")) },
      });
      expect(result).toMatchObject({ outcome, claims: [{ seats: ["elm", "ash"] }] });
    },
  );

  test("a finding that two seats of one family share is still cross-examined", async () => {
    const quiet = { "cross-examination": answers() };
    const { result } = await reviewed(
      {
        ash: { ...both.ash, ...quiet },
        elm: { ...both.elm, ...quiet },
        oak: { review: findings(), "cross-examination": answers(attack("More")) },
      },
      { traits: { elm: { family: "ash" } } },
    );
    expect(result.outcome).toBe("human-call");
  });

  test("all twenty of twenty findings are accounted for", async () => {
    const twenty = Array.from({ length: 20 }, (_, n) => finding(`Defect ${n}.`, 1 + (n % 5)));
    const { result } = await reviewed({
      ash: { review: findings(...twenty), clerk: clerk(), "cross-examination": answers() },
      elm: {
        review: findings(),
        "cross-examination": ({ claims }) => answers(...claims.map((c) => concede(c.claim))),
      },
    });
    expect(result.claims.map((c) => c.standing)).toEqual([
      ...Array(8).fill("confirmed"),
      ...Array(12).fill("unexamined"),
    ]);
    const report = await render(result, "terminal");
    for (const { claim } of twenty) expect(report).toContain(claim);
  });

  test("seats get the diff, and commit messages that they can quote", async () => {
    const cwd = changedCart();
    git(cwd, "switch", "--create", "work");
    git(cwd, "commit", "--all", "--message=Raise the limit for free delivery");
    const citations = [{ path: "_tribunal/commits.txt", lines: "1", quote: "Raise the limit" }];
    const check = { language: "sh", script: "grep -o 100 src/cart.js || echo 50", expect: "100" };
    const scripts = lone(attack("Fees", { ground: "intended", citations }), { check });
    const options = { cwd, base: "main", runChecks: true, sandbox: false };
    const { result, seats } = await reviewed(scripts, options);
    expect(promptOf(seats.ash, "review")).toMatch(/"Raise the limit.*\+ {2}if \(sum < 100\)/s);
    expect(result.claims).toMatchObject([
      { standing: "contested", proof: { result: "introduced" } },
    ]);
  });
});

describe("the change", () => {
  /** Reviews with seats that find nothing, and gives the diff that they were shown. */
  async function diffOf(options) {
    let diff;
    const reading = ({ cwd, files }) => {
      diff = readFileSync(join(cwd, files[0]), "utf8");
      return findings();
    };
    const run = await reviewed({ ash: { review: reading }, elm: { review: findings() } }, options);
    return { ...run, diff };
  }

  test("a finding may quote a removed line", async () => {
    const citations = [{ path: "src/cart.js", lines: "4", quote: "if (sum < 50) return sum + 5;" }];
    const { result } = await reviewed(lone(concede("Fees"), { citations }));
    expect(result.claims[0].citations).toMatchObject([{ status: "exact", removed: true }]);
  });

  test("renamed, deleted and binary files, and any path, are listed", async () => {
    const cwd = repository(cart);
    renameSync(join(cwd, "src/cart.js"), join(cwd, "src/my 购物车.js"));
    rmSync(join(cwd, "src/tax.js"));
    writeFiles(cwd, { "logo.png": Buffer.from([0, 1, 2]), ".env": "A=1" });
    const { result } = await diffOf({ cwd });
    expect(result.change.files).toMatchObject([
      { path: ".env", status: "added", omitted: "secret" },
      { path: "logo.png", status: "added", binary: true },
      { path: "src/my 购物车.js", before: "src/cart.js", status: "renamed", binary: false },
      { path: "src/tax.js", status: "deleted", binary: false },
    ]);
    expect(result.record.notes[1]).toContain("not in the diff: .env (holds secrets)");
  });

  test("--staged and --base each see their own change", async () => {
    const cwd = repository(cart);
    git(cwd, "switch", "--create", "work");
    for (const stage of ["committed", "staged", "loose"]) {
      writeFiles(cwd, { [`${stage}.txt`]: stage });
      if (stage !== "loose") git(cwd, "add", "--all");
      if (stage === "committed") git(cwd, "commit", "--message=Work");
    }
    const pathsOf = async (options) =>
      (await diffOf({ cwd, ...options })).result.change.files.map(({ path }) => path);
    expect(await pathsOf({ staged: true })).toEqual(["staged.txt"]);
    expect(await pathsOf({ base: "main" })).toEqual(["committed.txt", "loose.txt", "staged.txt"]);
  });

  test("a repository with no commit is all new", async () => {
    const cwd = scratch(cart);
    git(cwd, "init");
    expect((await diffOf({ cwd })).result.change.files).toHaveLength(3);
  });

  test("a 2 MB diff is handed over whole, as a file", async () => {
    const cwd = repository(cart);
    writeFiles(cwd, { "data.txt": `${"one more line of data\n".repeat(100_000)}the end\n` });
    const { diff, seats } = await diffOf({ cwd });
    expect(diff.length).toBeGreaterThan(2_000_000);
    expect(diff).toMatch(/\+the end\n$/);
    expect(promptOf(seats.ash, "review").length).toBeLessThan(10_000);
  });

  test.each(["\n", "\r\n"])("a patch applies to files with line ends %j", async (end) => {
    const cwd = repository({ "a.txt": `one${end}two${end}` });
    writeFiles(cwd, { "a.txt": `one${end}${keys.github}${end}` });
    const patch = join(scratch({ "a.patch": git(cwd, "diff") }), "a.patch");
    git(cwd, "checkout", ".");
    const { diff, folder } = await diffOf({ cwd, patch });
    expect(diff).toMatch(/^ one\r?\n-two/m);
    const stored = readdirSync(folder).map((name) => readFileSync(join(folder, name), "utf8"));
    expect(diff + stored.join()).not.toContain(keys.github);
  });

  test("two changes at once are refused", async () => {
    await expect(diffOf({ staged: true, base: "main" })).rejects.toThrow("do not go together");
  });
});
