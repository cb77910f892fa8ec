import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { amend, render, resume, review } from "../../dist/index.js";
import { hold, promptOf } from "../support/hearing.js";
import {
  agreeing,
  attack,
  claim,
  clerk,
  concede,
  differing,
  keep,
  moves,
  position,
  real,
  statuses,
  withdraw,
} from "../support/panel.js";
import { answers, changedCart, finding, findings, reviewing } from "../support/review.js";
import { git, writeFiles } from "../support/scratch.js";
import { scripted } from "../support/seats.js";

const FACT = "Finance has approved the fee.";
const word = { path: "_tribunal/amendments.md", lines: "3", quote: FACT };

/** Amends a run, with each seat's answer to the amendment. */
async function amended({ result, env }, said, { text = FACT, ...options } = {}) {
  const seats = Object.entries(said).map(([name, amendment]) => scripted(name, { amendment }));
  const child = await amend(result.run, text, { env, seats, ...options });
  return { result: child, env, seats };
}

const standings = ({ claims }) => Object.fromEntries(claims.map((c) => [c.id, c.standing]));
const scripts = { runChecks: true, sandbox: false };
const feeOn60 = (expect, otherwise) => ({
  language: "node",
  script: 'import("./src/cart.js").then((m) => console.log(m.total([{ price: 60, count: 1 }])))',
  expect,
  otherwise,
});

describe("a panel", () => {
  const settling = {
    ash: { ...moves("yes"), reply: "That confirms it." },
    elm: moves(
      "yes",
      concede("The fee is fair", { citations: [word] }),
      withdraw("The fee is unf"),
    ),
  };

  test("a fact settles a split in one round of a child run, on the user's word", async () => {
    const first = await hold(differing);
    const stored = readFileSync(join(first.folder, "verdict.json"), "utf8");
    const { result, seats } = await amended(first, settling);

    expect(result).toMatchObject({ parent: first.result.run, outcome: "ship", basis: "amendment" });
    expect(result).toMatchObject({ brief: first.result.brief, calls: 2, rounds: 3 });
    expect(result.amended).toMatchObject({
      outcomeBefore: "human-call",
      amendments: [{ number: 1, text: FACT, byAgent: false }],
      replies: [{ seat: "ash", text: "That confirms it." }],
      onUsersWord: ["A1", "B1"],
    });
    expect(result.claims[0].moves.at(-1)).toMatchObject({ move: "concede", movedBy: "argument" });
    expect(readFileSync(join(first.folder, "verdict.json"), "utf8")).toBe(stored);

    const [ash, elm] = seats.map((seat) => promptOf(seat, "amendment").split("## Your position"));
    expect(ash[0]).toBe(elm[0]);
    expect(ash[0]).toContain(`{"amendment":1,"text":"${FACT}"}`);
    expect(ash[1]).toMatch(
      /Your claims\n\n.*is fair[\s\S]*other seats\n\n.*is unfair.*I attack that/,
    );
    expect(await render(result, "markdown")).toMatch(
      /^# .*\n\nAmendment 1 changed the outcome from human-call to ship\.[^#]*rests on your word/,
    );
  });

  test("amendments add up, and what rested on the user's word still does", async () => {
    const second = await amended(await hold(differing), settling);
    const idle = { ash: moves("yes"), elm: moves("yes") };
    const { result, seats } = await amended(second, idle, { text: "And abroad?", byAgent: true });
    expect(result.amended.amendments).toMatchObject([{ number: 1 }, { number: 2, byAgent: true }]);
    expect(result.amended).toMatchObject({ claims: [], answers: [], onUsersWord: ["A1", "B1"] });
    expect(promptOf(seats[0], "amendment")).toMatch(/"amendment":1.*\n.*"amendment":2/);
  });

  test("two true claims stop being rivals once the seats agree", async () => {
    const fork = await hold({
      ash: {
        position: position("yes", claim("It is quick.")),
        clerk: clerk(),
        "cross-examination": moves("yes", concede("It is dear")),
      },
      elm: {
        position: position("no", claim("It is dear.")),
        "cross-examination": moves("no", concede("It is quick")),
      },
    });
    const { result } = await amended(fork, { ash: moves("yes"), elm: moves("yes") });
    expect([fork.result.outcome, result.outcome]).toEqual(["human-call", "ship"]);
    expect(result.warnings.join()).toContain("your word");
  });

  test("agreement afterwards is not independent, also on a claim that both make", async () => {
    const turned = moves("yes", claim("Finance approves.", { citations: [word] }));
    const { result } = await amended(await hold(agreeing), { ash: turned, elm: turned });
    expect(result).toMatchObject({ outcome: "ship", basis: "amendment" });
    expect(result.claims.map(({ status }) => status)).toEqual(["agreed-r0", "open", "open"]);
  });

  test("no amendment undoes a check, however often the seats give way", async () => {
    const first = await hold(
      {
        ash: {
          position: position("no", claim("A cart of 60 pays.", { check: feeOn60("65", "60") })),
          clerk: clerk({ conflicts: [["=A cart of 60 pays", "=It ships free"]] }),
          "cross-examination": moves("no", attack("It ships free")),
        },
        elm: {
          position: position("yes", claim("It ships free.")),
          "cross-examination": moves("yes", attack("A cart of 60", { prediction: "60" })),
        },
      },
      scripts,
    );
    const anew = claim("It is free now.", { citations: [word] });
    const second = await amended(first, {
      ash: moves("yes", withdraw("A cart of 60"), concede("It ships free")),
      elm: moves("yes", keep("It ships free"), anew),
    });
    const third = await amended(second, {
      ash: moves("yes", concede("It is free now")),
      elm: moves("yes"),
    });
    expect(first.result.outcome).toBe("dont");
    for (const { result } of [second, third]) {
      expect(statuses(result)).toMatchObject(statuses(first.result));
      expect(result.outcome).toBe("human-call");
    }
    expect(second.result.warnings.join()).toContain("A script showed A1");
  });

  test("a claim whose lines are gone carries no ship until it is quoted again", async () => {
    const yes = (words) => ({ position: position("yes", claim(words)), clerk: clerk() });
    const first = await hold({ ash: yes("It is cheap."), elm: yes("It is small.") });
    writeFiles(first.cwd, { "src/cart.js": "\n\n\nexport const fee = 0;\n" });
    const stale = await amended(first, { ash: moves("yes"), elm: moves("yes") });
    expect([first.result.outcome, stale.result.outcome]).toEqual(["ship", "human-call"]);

    const citations = [{ ...real, quote: "export const fee = 0;" }];
    const mended = { ash: moves("yes", keep("It is cheap", { citations })), elm: moves("yes") };
    const again = await amended(stale, mended);
    const idle = await amended(again, { ash: moves("yes"), elm: moves("yes") });
    expect([again.result.outcome, idle.result.outcome]).toEqual(["ship", "ship"]);
  });

  test("each of several questions is heard", async () => {
    const both = (ids, held) => ({
      answers: ids.map((id) => ({ id, ...position(held, claim(`${id} ${held}.`)) })),
    });
    const script = { position: both(["Q1", "Q2"], "no"), clerk: clerk() };
    const question = "1. Should small carts ship free?\n2. Should we raise the tax?";
    const first = await hold({ ash: script, elm: script }, { question });
    const turns = [moves("yes", claim("It is approved.", { citations: [word] })), moves("no")];
    const { result } = await amended(first, { ash: turns, elm: turns });
    expect(result.questions.map(({ outcome }) => outcome)).toEqual(["ship", "dont"]);
    expect(result.amended.claims.map(({ id }) => id)).toEqual(["Q1.A2", "Q1.B2"]);
  });

  test("it pauses and resumes like any run, but with no other seats", async () => {
    const first = await hold(differing);
    const { result, seats, env } = await amended(first, settling, { maxCalls: 1 });
    expect(result.state).toBe("paused");
    expect(result.failures.flatMap(({ remedies }) => remedies)).not.toContain("replace");
    await expect(amend(result.run, FACT, { env })).rejects.toThrow("has no verdict yet");
    await expect(resume(result.run, { env, drop: ["elm"] })).rejects.toThrow("and no others");
    expect((await resume(result.run, { env, seats, maxCalls: 2 })).outcome).toBe("ship");
  });

  test("what cannot work is refused before any call", async () => {
    const first = await hold(differing);
    const refusal = (options, said = settling) => expect(amended(first, said, options)).rejects;
    await refusal({ text: " " }).toThrow("The amendment is missing");
    await refusal({ claim: "Z9" }).toThrow("no finding or claim Z9");
    await refusal({ files: ["nowhere.md"] }).toThrow("nowhere.md");
    await refusal({}, {}).toThrow("ash was a seat of");
    rmSync(first.cwd, { recursive: true });
    await refusal({}).toThrow("which is gone");
  });
});

describe("a review", () => {
  const reviewed = (seats, options) =>
    hold(seats, { protocol: review, cwd: changedCart(), question: undefined, ...options });
  const clean = { ash: { review: findings() }, elm: { review: findings() } };
  const idle = { ash: answers(), elm: answers() };
  const withdrawing = {
    ash: answers(withdraw("Carts of 60", { citations: [word] })),
    elm: answers(withdraw("The fee is added", { citations: [real] })),
  };

  test("findings keep their ids, and only one that fell on the amendment says so", async () => {
    const first = await reviewed(reviewing);
    expect(existsSync(first.snapshot)).toBe(false);
    git(first.cwd, "commit", "-am", "Raise the limit");
    writeFiles(first.cwd, { "memo.md": "Approved.\n" });
    const { result, seats } = await amended(first, withdrawing, { files: ["memo.md"] });
    expect(standings(result)).toEqual({ A1: "dismissed", B1: "dismissed", B2: "unexamined" });
    expect(result).toMatchObject({ outcome: "ship", amended: { onUsersWord: ["A1"] } });
    expect(result.record.base).toBe(first.result.record.base);
    expect(promptOf(seats[0], "amendment")).toMatch(/Read these first: .*memo.md/);
  });

  test("--claim puts even a minor finding to the others, who must answer", async () => {
    const said = { ash: [answers(), answers(concede("100 is unnamed"))], elm: answers() };
    const { result, seats } = await amended(await reviewed(reviewing), said, { claim: "b2" });
    expect(seats[0].requests).toHaveLength(2);
    expect(result.amended.claims).toMatchObject([
      { id: "B2", from: "unexamined", to: "confirmed" },
    ]);
  });

  test("a proved finding stays confirmed", async () => {
    const proved = finding("Carts of 60 now pay.", 4, { check: feeOn60("65", "60") });
    const first = await reviewed(
      {
        ash: { review: findings(proved), "cross-examination": answers() },
        elm: { review: findings(), "cross-examination": answers(concede("Carts of 60")) },
      },
      scripts,
    );
    const { result } = await amended(first, {
      ash: answers(withdraw("Carts of 60")),
      elm: answers(attack("Carts of 60", { ground: "minor", check: feeOn60("65", "60") })),
    });
    expect(result.outcome).toBe("dont");
    expect(result.claims).toMatchObject([
      { standing: "confirmed", proof: { result: "introduced" } },
    ]);
  });

  test("an edit on top of the reviewed work, once that is committed, keeps it from ship", async () => {
    const first = await reviewed(clean);
    git(first.cwd, "commit", "-am", "Raise the limit");
    writeFiles(first.cwd, { "src/cart.js": "export const total = 0;\n" });
    expect((await amended(first, idle)).result).toMatchObject({
      outcome: "human-call",
      reason: expect.stringContaining("src/cart.js changed after"),
    });
  });

  test("ship must still be earned", async () => {
    const unread = { review: { ...findings(), citations: [] } };
    const silent = await reviewed({ ...clean, elm: unread });
    const late = { ...answers(), newFindings: [finding("A nit.", 1)] };
    expect((await amended(silent, { ...idle, elm: late })).result.outcome).toBe("human-call");

    const failing = await reviewed(clean, { checks: { tests: "exit 1" } });
    expect((await amended(failing, idle)).result.reason).toContain('Your check "tests" failed');

    const first = await reviewed(clean);
    const serious = { ...answers(), newFindings: [finding("It races.", 4)] };
    expect((await amended(first, idle)).result.outcome).toBe("ship");
    expect((await amended(first, { ash: serious, elm: serious })).result.outcome).toBe(
      "human-call",
    );

    writeFiles(first.cwd, { "src/tax.js": "export const rate = 2;\n" });
    expect((await amended(first, idle)).result.reason).toContain("src/tax.js changed after");
    writeFiles(first.cwd, { "src/cart.js": "export const total = 0;\n" });
    await expect(amended(first, idle)).rejects.toThrow(/no longer as run .* \(src\/cart.js\)/);
  });
});
