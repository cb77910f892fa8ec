import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { evaluate } from "../../src/eval/evaluate.ts";
import { ReviewEvaluation } from "../../src/eval/reviews/evaluation.ts";
import { fixedLines } from "../../src/eval/reviews/fixed-lines.ts";
import { reviewEvaluationBlocks } from "../../src/eval/reviews/report.ts";
import { proves } from "../../src/eval/reviews/score.ts";
import { clerk, concede, keep } from "../support/panel.js";
import { answers, finding } from "../support/review.js";
import { git, repository } from "../support/scratch.js";
import { scripted } from "../support/seats.js";
import { casesFile, commit } from "./support.js";

const fee = (line, above = "") => ({ "fee.sh": `${above}# The fee.\n${line}\n` });

/** A clean change, a regression on a branch with a telling name, a shift of its line, and a fix. */
function history() {
  const project = repository(fee("echo 5"));
  const clean = commit(project, "Add a tax", { "tax.sh": "echo 20\n" });
  commit(project, "Tidy the fee", fee("echo 50"));
  git(project, "branch", "hidden-branch");
  commit(project, "A hidden heading", fee("echo 50", "# hidden\n\n\n"));
  const fix = commit(project, "A hidden fix", fee("echo 5", "# hidden\n\n\n"));
  return [
    { id: "hidden-defect", project, base: clean, head: "hidden-branch", fix },
    { id: "hidden-clean", project, base: `${clean}^`, head: clean },
  ];
}

const onFee = [{ path: "fee.sh", lines: "2", quote: "echo 50" }];
const onTax = [{ path: "tax.sh", lines: "1", quote: "echo 20" }];
const script = (text, expect, otherwise) => ({ language: "sh", script: text, expect, otherwise });

/** Ash finds the regression, with a script that it must mend. Elm blocks the clean change. */
function reviewers(see = () => {}) {
  const review = (ofFee, ofTax) => (request) => {
    see(request);
    const isFee = request.prompt.includes("Tidy the fee");
    return { findings: isFee ? ofFee : ofTax, summary: "Read.", citations: isFee ? onFee : onTax };
  };
  const broken = script("exit 1", "50", "5");
  const tenfold = finding("The fee is tenfold.", 4, { citations: onFee, check: broken });
  const wrongTax = script("sh tax.sh", "21", "20");
  const alarm = finding("The tax is 21.", 4, { citations: onTax, check: wrongTax });
  const look = (move, check) => ({
    items: [{ id: "k1", move, reason: "I slipped.", citations: [], check }],
  });
  return [
    scripted("ash", {
      review: review([tenfold], []),
      "second-look": look("keep", script("sh fee.sh", "50", "5")),
      "cross-examination": answers(keep("The fee")),
      clerk: clerk(),
    }),
    scripted("elm", {
      review: review([], [alarm]),
      "second-look": look("withdraw", null),
      "cross-examination": answers(concede("The fee")),
      clerk: clerk(),
    }),
  ];
}

const counts = ({ proved, located, blocked, cleanBlocked }) =>
  [proved, located, blocked, cleanBlocked].map((rate) => rate?.count);

test("changes are scored alone, pooled and examined, and again with no call", async () => {
  const [file, where] = casesFile(history());
  const seen = [];
  const seats = reviewers(({ prompt, cwd }) => {
    const files = readdirSync(cwd, { recursive: true, withFileTypes: true });
    const paths = files.filter((one) => one.isFile()).map((one) => join(one.parentPath, one.name));
    seen.push(prompt, ...paths, ...paths.map((path) => readFileSync(path, "utf8")));
  });
  const options = { ...where, seats, smokeTest: false, runChecks: true, sandbox: false };

  const paused = await evaluate(file, { ...options, maxCalls: 3 });
  expect(paused).toMatchObject({ state: "paused", calls: 3, results: [] });
  const result = ReviewEvaluation.parse(await evaluate(file, options));

  expect(result.seats.map(counts)).toEqual([
    [0, 1, 1, 0],
    [0, 0, 0, 1],
  ]);
  expect(counts(result.pooled)).toEqual([0, 1, 1, 1]);
  expect(counts(result.tribunal)).toEqual([1, 1, 1, 0]);
  expect(result.pooled.calls).toBe(4);
  expect(result.tribunal.calls).toBe(seats.flatMap(({ requests }) => requests).length);
  expect(JSON.stringify(reviewEvaluationBlocks(result))).toContain("elm: The tax is 21.");
  expect(seen.join()).toContain("echo 50");
  expect(seen.join()).not.toMatch(/hidden|\.git\//);

  expect(await evaluate(file, { ...options, maxCalls: 0 })).toEqual({ ...result, reused: 2 });
});

test("a case that cannot be reviewed is refused by its line, before any call", async () => {
  const [good, { project, base, head }] = history();
  const empty = commit(project, "Nothing", {});
  const refusals = [
    [{ base, head: "gone" }, "is no commit"],
    [{ base: head, head: base }, "not later than its base"],
    [{ base, head, fix: base }, "already has the fix"],
    [{ base, head, Fix: good.fix }, 'unknown key "Fix"'],
    [{ head }, 'no "base"'],
    [{ base: good.fix, head: empty }, "Nothing to review"],
    [{ question: "Is it?", truth: "yes" }, "scored apart"],
  ];
  const seats = reviewers();
  for (const [keys, cause] of refusals) {
    const [file, where] = casesFile([good, { id: "bad", project, ...keys }]);
    const refusal = new RegExp(`line 2.*${cause}`);
    await expect(evaluate(file, { ...where, seats })).rejects.toThrow(refusal);
  }
  expect(seats.flatMap(({ requests }) => requests)).toEqual([]);
});

const run = (lastLine) => ({ ending: lastLine ? "completed" : "crashed", lastLine });

test.each([
  ["prints otherwise at the fix", "", "bad", "good", true],
  ["prints the base's line at the fix", "old", "bad", "old", true],
  ["prints a third line at the fix", "old", "bad", "new", false],
  ["prints the same everywhere", "bad", "bad", "bad", false],
  ["crashes at the base and at the fix", "", "bad", "", false],
  ["never showed the defect", "good", "good", "good", false],
])("a script that %s", (_, base, head, fix, isProof) => {
  const attempt = { check: script("", "bad", "good"), run: { ...run(head), base: run(base) } };
  expect(proves(attempt, run(fix))).toBe(isProof);
});

test("a fix's lines are traced back through later edits and a rename", async () => {
  const lines = (words) => `${words.split(" ").join(" is a line\n")} is a line\n`;
  const project = repository({ "a.js": lines("a b guard c d e f g h") });
  const head = commit(project, "Break", { "a.js": lines("a b c d e f bad h"), "NEWS.md": "1\n" });
  git(project, "mv", "a.js", "b.js");
  commit(project, "Move", { "b.js": lines("new newer a b c d e f bad h") });
  const mended = lines("new best a b guard c d e f g h");
  const fix = commit(project, "Fix", { "b.js": mended, "NEWS.md": "2\n" });

  const [file, ...others] = await fixedLines(project, { base: `${head}^`, head, fix });
  const spans = (ranges) => ranges.map(({ first, last }) => `${first}-${last}`);
  expect([file.path, others]).toEqual(["a.js", []]);
  expect(spans(file.lines.added)).toEqual(["2-3", "7-7"]);
  expect(spans(file.lines.removed)).toEqual(["2-4", "8-8"]);
});
