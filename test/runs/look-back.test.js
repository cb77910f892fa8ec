import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { amend, decide, dismiss, lookBack, retro, review } from "../../dist/index.js";
import { hold } from "../support/hearing.js";
import { agreeing, clerk, invented, real } from "../support/panel.js";
import { answers, changedCart, finding, findings } from "../support/review.js";
import { isolated, scripted } from "../support/seats.js";
import { branchOfShop, firstReview, reprice, secondReview } from "../support/story.js";

test("a decision is due after 30 days, until the user says whether it held", async () => {
  const env = isolated();
  const decidedDaysAgo = async (days, options) => {
    const { result, folder } = await hold(agreeing, { env, ...options });
    const { at } = await decide(result.run, "no", { env, because: "It pays." });
    const file = join(folder, "addenda.jsonl");
    const then = new Date(Date.now() - days * 86_400_000).toISOString();
    writeFileSync(file, readFileSync(file, "utf8").replace(at, then));
    return result.run;
  };
  const run = await decidedDaysAgo(30);
  await decidedDaysAgo(29.9);
  await decidedDaysAgo(40, { demo: true });

  await retro(run, { env, lesson: "Too soon to say." });
  const { due, models } = await lookBack({ env });
  expect(due).toMatchObject([{ run, choice: "no", days: 30 }]);
  expect(models.map(({ runs }) => runs)).toEqual([2, 2]);
  await retro(run, { env, held: true });
  expect((await lookBack({ env })).due).toEqual([]);
});

test("a model's record counts each finding once, and has no score under five", async () => {
  const script =
    "import('./src/cart.js').then((m) => console.log(m.total([{ price: 60, count: 1 }])))";
  const check = { language: "node", script, expect: "65", otherwise: "60" };
  const own = [
    finding("Proved.", 3, { check, confidence: 0.9 }),
    finding("Half quoted.", 2, { citations: [real, invented], confidence: 0.6 }),
    finding("Third.", 2),
    finding("Fourth.", 2),
    finding("Shared.", 2),
  ];
  const { result, env } = await hold(
    {
      ash: { review: findings(...own), clerk: clerk({ same: [["=Shared", "=Also seen"]] }) },
      elm: { review: findings(finding("Also seen.", 2, { confidence: 0.3 })) },
    },
    { protocol: review, cwd: changedCart(), runChecks: true, sandbox: false },
  );
  const recordOf = async (name) =>
    (await lookBack({ env })).models.find(({ model }) => model === name);

  await retro(result.run, { env, claims: { A2: false, A3: true, A4: true } });
  const seats = ["ash", "elm"].map((name) => scripted(name, { amendment: answers() }));
  const child = await amend(result.run, "It is Friday.", { env, seats });
  expect(await recordOf("ash")).toMatchObject({
    ...{ runs: 2, findings: 5, alone: 4, proved: 1, dismissed: 0, quotes: 6, failedQuotes: 1 },
    ...{ settled: 4, brier: null },
  });

  await retro(child.run, { env, claims: { A5: false } });
  // (0.01 + 0.36 + 0.04 + 0.04 + 0.64) / 5
  expect(await recordOf("ash")).toMatchObject({ settled: 5, brier: 0.218 });
  expect(await recordOf("elm")).toMatchObject({ findings: 1, alone: 0, settled: 1, brier: null });
});

test("a record follows its findings through later reviews", async () => {
  const [env, cwd] = [isolated(), branchOfShop()];
  const options = { protocol: review, env, cwd, runChecks: true, sandbox: false };
  const { result } = await hold(firstReview, { ...options, base: "main" });
  await dismiss(result.run, "A2", "We are exempt.", { env });
  reprice(cwd, 5, 0, "Totl", "limit=0\n");
  await hold(secondReview, { ...options, since: "last" });
  const [ash] = (await lookBack({ env })).models;
  expect(ash).toMatchObject({ model: "ash", alone: 4, proved: 1, fixed: 1, dismissed: 1 });
  expect(ash.settled).toBe(1);
});
