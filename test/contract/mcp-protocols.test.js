import { expect, test } from "vitest";
import { user } from "../support/cli.js";
import { rubric } from "../support/committee.js";
import { ties } from "../support/debate.js";
import { conceding, draft, mended, task } from "../support/duel.js";
import { connect } from "../support/mcp.js";
import { cart } from "../support/panel.js";
import { changedCart } from "../support/review.js";
import { scratch, writeFiles } from "../support/scratch.js";

const seats = ["host:anthropic", "manual:openai"];

test("the tools take what they have always taken", async () => {
  const { tools } = await (await connect(user())).client.listTools();
  const inputs = tools.map(({ name, inputSchema: { properties, required = [] } }) => {
    const names = Object.keys(properties).map((key) => (required.includes(key) ? key : `${key}?`));
    return `${name}: ${names.join(" ")}`;
  });
  expect(inputs).toMatchInlineSnapshot(`
    [
      "convene: protocol question? seats? briefFile? context? constraints? files? cwd? timeout? maxCalls? maxCost? runChecks? dryRun? confirmed? staged? base? commit? range? patch? since? paths? exclude? clerk? options? maxClaims? quick? tieBreak? rounds? judge? mode? criteria? useCase? tieRule? margin? keepTranscript? answer? critic? defender? implementations? reviews?",
      "wait: run? seconds?",
      "answer: run answer",
      "resume: run wait? drop? replace? resend? choose? timeout? maxCalls? maxCost? runChecks? confirmed?",
      "cancel: run",
      "verify: text? run? at? cwd? runChecks?",
      "follow_up: action run text? claim? files? timeout? maxCalls? maxCost? runChecks? dryRun? because? held? claims? lesson?",
      "runs: search? retro?",
    ]
  `);
});

test("each protocol is convened with its own options", async () => {
  const me = user({ cwd: changedCart() });
  writeFiles(me.cwd, ties);
  const { call, settle } = await connect(me);
  const promptOf = async (input) => {
    const reply = await settle("convene", { seats, ...input });
    return reply.prompt ?? JSON.stringify(reply);
  };

  const question = "What broke the fee?";
  expect(await promptOf({ protocol: "debate", question, mode: "postmortem" })).toContain(
    "findings",
  );
  expect(await promptOf({ protocol: "review", staged: true })).toContain("no changes are staged");
  expect(await promptOf({ protocol: "panel", question, options: ["Tax", "tax"] })).toContain(
    "twice",
  );

  const committee = { protocol: "committee", ...rubric };
  expect(await promptOf(committee)).toContain("A committee needs the user's word.");
  expect(await promptOf({ ...committee, confirmed: true })).toContain(rubric.constraints[0]);

  const implementations = [
    { name: "guard", pass: true, score: 91, patch: "guard.patch" },
    { name: "count", pass: true, score: 89, patch: "count.patch" },
  ];
  const reviews = ["approve.md", "object.md"].map((name) => ({ name, text: ties[name] }));
  for (const tie of [{ implementations }, { reviews }]) {
    const plan = await call("convene", { protocol: "tiebreak", seats, dryRun: true, ...tie });
    expect(plan.notice.seats).toHaveLength(2);
  }
  const clear = await settle("convene", { protocol: "tiebreak", implementations, margin: 1 });
  expect(clear).toMatchObject({ outcome: "decided", calls: 0 });
  expect(clear.headline).toContain("guard");

  const outside = [{ ...implementations[0], patch: "../guard.patch" }];
  expect(await promptOf({ protocol: "tiebreak", implementations: outside })).toContain(
    "is outside",
  );
});

test("the agent defends its own answer in a duel, and a long prompt comes as a resource", async () => {
  const me = user({ cwd: scratch(cart), scripts: { elm: conceding.elm } });
  const { settle, read } = await connect(me);
  const duel = { protocol: "duel", question: task, answer: draft.answer, quick: true };
  const context = "Carts are small. ".repeat(1200);
  const turn = await settle("convene", { ...duel, context, defender: seats[0], critic: "elm" });
  expect(turn.prompt).toBeUndefined();
  expect(await read(turn.promptUri)).toContain(draft.answer);

  const reply = (answer) => settle("answer", { run: turn.run, answer: JSON.stringify(answer) });
  expect(await read((await reply(conceding.ash.claims)).promptUri)).toContain("how small");
  expect(await reply(conceding.ash.defence)).toMatchObject({ outcome: "reported", answer: mended });
});
