import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { render } from "../../../dist/index.js";
import { hold, promptOf, steps, verdictOf } from "../../support/hearing.js";
import {
  agreeing,
  attack,
  claim,
  clerk,
  concede,
  keep,
  moves,
  position,
  secondLook,
  statuses,
  withdraw,
} from "../../support/panel.js";

// The scripts are this file's own. The sandbox has its own tests.
const running = { runChecks: true, sandbox: false };
const sh = (script, line, otherwise) => ({
  ...{ language: "sh", script: `test -f src/cart.js || exit 1\n${script}` },
  ...{ expect: line, otherwise },
});

/** Elm alone says 15, with a check. Ash and oak say otherwise, and answer it with `bets`. */
function oneAgainstTwo(check, ashBet, oakBet = ashBet) {
  const opposing = (words, bet) => ({
    position: position("yes", claim(words)),
    "cross-examination": moves("yes", attack("It costs 15", bet)),
    revision: moves("yes"),
  });
  const conflicts = [
    ["=It costs 15", "=It costs 10"],
    ["=It costs 15", "=It is free"],
  ];
  return {
    ash: { ...opposing("It costs 10.", ashBet), clerk: clerk({ conflicts }) },
    oak: opposing("It is free.", oakBet),
    elm: {
      position: position("no", claim("It costs 15.", { check })),
      "cross-examination": moves("no", attack("It costs 10"), attack("It is free")),
      revision: moves("no"),
      "second-look": secondLook("It costs 15"),
    },
  };
}

const resultOf = ({ claims }) => claims.flatMap(({ checks }) => checks)[0].result;
const dissent = Array(3).fill("surviving-dissent");

test("the lone seat beats two when the project's own code prints its line", async () => {
  const script =
    'import { total } from "./src/cart.js";\nconsole.log(total([{ price: 10, count: 1 }]));';
  const check = { language: "node", script, expect: "15" };
  const verdict = await verdictOf(oneAgainstTwo(check, { prediction: "10" }), running);
  expect(verdict).toMatchObject({ outcome: "dont", basis: "check" });
  expect(Object.values(statuses(verdict))).toEqual(["refuted", "refuted", "verified"]);
  expect(await render(verdict, "terminal")).toMatch(
    /elm predicts +15\s+ash predicts +10\s+oak predicts +10\s+It printed +15/,
  );
});

test("only the opponent who predicted the real line gains", async () => {
  const bets = [{ prediction: "10" }, { prediction: "0" }];
  const verdict = await verdictOf(oneAgainstTwo(sh("echo 10", "15"), ...bets), running);
  expect(resultOf(verdict)).toBe("opponent-won");
  expect(Object.values(statuses(verdict))).toEqual(["verified", "surviving-dissent", "refuted"]);
});

test("a line that nobody named settles nothing", async () => {
  const verdict = await verdictOf(oneAgainstTwo(sh("echo 7", "15"), { prediction: "10" }), running);
  expect(resultOf(verdict)).toBe("nobody-won");
  expect(Object.values(statuses(verdict))).toEqual(dissent);
  expect(verdict.outcome).toBe("human-call");
});

test("the last non-empty line counts, trimmed", async () => {
  const check = sh("echo 10; echo '  15 '; echo", "15");
  const verdict = await verdictOf(oneAgainstTwo(check, { prediction: "10" }), running);
  expect(resultOf(verdict)).toBe("author-won");
});

test.each([
  ["an equal prediction", "echo 15", { prediction: "15" }, "uncontested"],
  ["no prediction", "echo 15", {}, "uncontested"],
  ["a veto", "echo 15", { unfair: "It only echoes." }, "vetoed"],
  ["a crash", "echo 15; exit 1", { prediction: "10" }, "failed-to-run"],
])("%s settles nothing", async (_, script, bet, result) => {
  const verdict = await verdictOf(oneAgainstTwo(sh(script, "15"), bet), running);
  expect(resultOf(verdict)).toBe(result);
  expect(Object.values(statuses(verdict))).toEqual(dissent);
  expect(verdict.outcome).toBe("human-call");
});

test("a wager binds only those who took it, and the objection is shown", async () => {
  const bets = [{ prediction: "10" }, { unfair: "It only echoes." }];
  const verdict = await verdictOf(oneAgainstTwo(sh("echo 15", "15"), ...bets), running);
  expect(Object.values(statuses(verdict))).toEqual(["refuted", "surviving-dissent", "verified"]);
  expect(verdict.outcome).toBe("human-call");
  expect(await render(verdict, "terminal")).toMatch(/oak objects +It only echoes/);
});

const alone = (held, check) => ({
  ash: { position: position(held, claim("Tax is low.", { check })), clerk: clerk() },
  elm: { position: position(held, claim("There is a fee.", { check })) },
});
const keeping = ({ ash, elm }) => ({
  ash: { ...ash, "second-look": secondLook("Tax") },
  elm: { ...elm, "second-look": secondLook("There") },
});

test("a script that still prints its other line after a second look refutes its claim", async () => {
  const verdict = await verdictOf(keeping(alone("no", sh("echo 0", "5", "0"))), running);
  expect(Object.values(statuses(verdict))).toEqual(["refuted", "refuted"]);
  expect(verdict.outcome).toBe("human-call");
});

test("a script that nobody bet against still counts, even once its author gives way", async () => {
  const shown = claim("It costs 15.", { check: sh("echo 15", "15", "10") });
  const verdict = await verdictOf(
    {
      ash: {
        position: position("yes", claim("It is free.")),
        clerk: clerk(),
        "cross-examination": moves("yes", attack("It costs 15")),
      },
      elm: {
        position: position("no", shown),
        "cross-examination": moves("yes", concede("It is free"), withdraw("It costs 15")),
      },
    },
    running,
  );
  expect(verdict.outcome).toBe("human-call");
  expect(verdict.reason).toContain("a script bears out B1");
});

test("the opponent bets before it sees what a script printed", async () => {
  const check = sh("echo $((7000 + 15))", "15", "10");
  const { seats } = await hold(oneAgainstTwo(check, { prediction: "10" }), running);
  expect(promptOf(seats.elm, "second-look")).toContain("7015");
  expect(promptOf(seats.ash, "cross-examination")).not.toContain("7015");
});

test("a check first proposed in round 1 is put to the other side in one call", async () => {
  const { result, seats } = await hold(
    {
      ash: {
        position: position("yes", claim("It costs 10.")),
        clerk: clerk({ conflicts: [["=It costs 10", "=It costs 15"]] }),
        "cross-examination": moves("yes", attack("It costs 15"), keep("It costs 10")),
        wager: ({ claims }) => ({ wagers: [{ id: claims[0].id, prediction: "10", unfair: null }] }),
      },
      elm: {
        position: position("no", claim("It costs 15.")),
        "cross-examination": moves("no", attack("It costs 10", { check: sh("echo 15", "15") })),
      },
    },
    running,
  );
  expect(steps(seats.ash).at(-1)).toBe("wager");
  expect(steps(seats.elm)).not.toContain("wager");
  expect(result).toMatchObject({ outcome: "dont", basis: "check", calls: 6 });
});

test("without permission the script is saved, and resume finishes the job with no call", async () => {
  const run = await hold(oneAgainstTwo(sh("echo 15", "15"), { prediction: "10" }));
  expect(run.result.outcome).toBe("decide-after-check");
  expect(readFileSync(`${run.folder}/check-W1.sh`, "utf8")).toContain("echo 15");
  const [top] = (await render(run.result, "markdown")).split("**Panel:**");
  expect(top).toContain(`tribunal resume ${run.result.run} --run-checks`);
  expect((await run.resume()).outcome).toBe("decide-after-check");
  expect(existsSync(run.snapshot)).toBe(true);

  const { calls } = run.result;
  expect(await run.resume(running)).toMatchObject({ outcome: "dont", basis: "check", calls });
  expect(existsSync(run.snapshot)).toBe(false);
});

test("with no sandbox nothing runs, and the verdict says how to get one", async () => {
  const run = await hold(oneAgainstTwo(sh("echo 15", "15"), { prediction: "10" }));
  const verdict = await run.resume({ runChecks: true, env: { ...run.env, PATH: run.cwd } });
  expect(verdict).toMatchObject({
    outcome: "decide-after-check",
    deviations: [{ kind: "no-sandbox" }],
  });
});

test("the user's own check runs first, and its output can be cited", async () => {
  const citations = [{ path: "_tribunal/check-tests.txt", lines: "1", quote: "2 tests failed" }];
  const elm = { position: position("no", claim("There is a fee below 100.", { citations })) };
  const checks = { tests: "echo $((1 + 1)) tests failed; exit 1" };
  const { claims } = await verdictOf({ ...agreeing, elm }, { checks });
  expect(claims[0].citations.at(-1)).toMatchObject({ path: citations[0].path, status: "moved" });
});
