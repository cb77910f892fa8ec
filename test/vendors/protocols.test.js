import { beforeAll, expect, test } from "vitest";
import { committeeArgs, unanimous } from "../support/committee.js";
import { debates, tiebreakers, ties } from "../support/debate.js";
import { conceding, draft, duelArgs } from "../support/duel.js";
import {
  attack,
  cart,
  claim,
  differing,
  keep,
  moves,
  position,
  withdraw,
} from "../support/panel.js";
import { changedCart, reviewing } from "../support/review.js";
import { answering, hearing } from "./support/hearing.js";
import { allClis, installed } from "./support/install.js";
import { machine, seatFlags } from "./support/machine.js";
import { strictFaults } from "./support/strict-mode.js";

const QUESTION = "Should we keep the fee?";

/** The CLIs that are handed the schema, and where they put it in a request. */
const takeSchemas = {
  codex: ({ text }) => text.format.schema,
  claude: ({ tools }) => tools.find(({ name }) => name === "StructuredOutput").input_schema,
  grok: ({ response_format }) => response_format.json_schema.schema,
};

/** A panel that takes every step: a check first proposed in an attack, and a second round. */
const check = { language: "sh", script: "echo 5", expect: "5" };
const lastWord = (held) => ({
  revisions: [],
  newClaims: [],
  position: held,
  recommendation: "So.",
});
const longPanel = {
  ash: {
    ...differing.ash,
    position: position("yes", claim("The fee is fair."), claim("Nobody minds it.")),
    "cross-examination": moves(
      "yes",
      attack("The fee is unfair", { check }),
      keep("The fee is fair"),
      withdraw("Nobody minds"),
    ),
    revision: lastWord("yes"),
  },
  elm: {
    ...differing.elm,
    "cross-examination": moves(
      "no",
      attack("The fee is fair"),
      attack("Nobody minds"),
      keep("The fee is unfair"),
    ),
    wager: { wagers: [] },
    revision: lastWord("no"),
  },
};

const debate = (mode, clis, outcome) => ({
  name: `${mode} debate`,
  ...{ args: ["debate", QUESTION, "--mode", mode], scripts: debates[mode], clis, outcome },
});

const runs = [
  { name: "panel", args: ["panel", QUESTION], scripts: longPanel, outcome: "human-call" },
  { name: "review", args: ["review"], scripts: reviewing, clis: "gemini codex", outcome: "dont" },
  { name: "committee", args: committeeArgs, scripts: unanimous, outcome: "decided" },
  { name: "duel", args: duelArgs, scripts: conceding, outcome: "reported" },
  {
    name: "duel of a given answer",
    ...{ args: [...duelArgs, "--answer", "answer.md"], scripts: conceding, outcome: "reported" },
  },
  {
    name: "tiebreak of scores",
    ...{ args: ["tiebreak", "scores.json"], scripts: tiebreakers, outcome: "decided" },
    clis: "qwen grok",
  },
  {
    name: "tiebreak of reviews",
    args: ["tiebreak", "--review", "approve.md", "--review", "object.md"],
    ...{ scripts: tiebreakers, outcome: "decided" },
  },
  debate("adversarial", "opencode copilot", "ship"),
  debate("steelman", "grok claude", "ship"),
  debate("socratic", "codex grok", "reported"),
  debate("red-team", "grok claude", "reported"),
  debate("synthesis", "codex grok", "decided"),
  debate("postmortem", "claude codex", "reported"),
];

beforeAll(() => Promise.all(allClis.map(installed)));

test.for(runs)("$name: a verdict, with each step's schema taken", async (run, context) => {
  const { name, args, scripts, outcome } = run;
  const [ash, elm] = (run.clis ?? "codex claude").split(" ");
  const { tribunal, requests, requestsOf, survivors } = await hearing(context, {
    scripts: { [ash]: scripts.ash, [elm]: scripts.elm },
    files: { ...cart, ...ties, "answer.md": draft.answer },
  });
  const project = name === "review" ? ["--cwd", changedCart()] : [];

  const flags = [...project, ...seatFlags(ash, elm), "--no-smoke-test", "--json"];
  const { code, json } = await tribunal(...args, ...flags);

  // One request for each call: no CLI turned an answer down and asked again.
  expect(json).toMatchObject({ state: "finished", outcome, calls: requests.length });
  expect([code, json.deviations, await survivors()]).toEqual([0, [], []]);

  for (const [step, example] of new Map(requests.map((request) => [request.step, request]))) {
    expect(strictFaults(example.schema), step).toEqual([]);
    for (const [cli, schemaIn] of Object.entries(takeSchemas)) {
      // Grok is held to a schema only where it reads nothing.
      const own = requestsOf(cli, step).find(({ tools }) => cli !== "grok" || tools.length === 0);
      const { body, schema } = own ?? (await repeat(context, cli, example));
      expect(schemaIn(body), `${cli}, ${step}`).toEqual(schema);
    }
  }
});

/** Puts a step to a CLI that had no part in it. */
async function repeat(context, cli, { schema, answer }) {
  const script = (request) => answering(request, answer);
  const { ask, requests } = await machine(context, { clis: [cli], script });

  const reply = await ask(cli, { schema, reads: cli !== "grok" });

  expect(reply).toMatchObject({ kind: "answer" });
  expect([JSON.parse(reply.text), requests.length]).toEqual([answer, 1]);
  return { body: requests[0].body, schema };
}
