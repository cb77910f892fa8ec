import { committeeArgs, unanimous } from "./committee.js";
import { debates, tiebreakers, ties } from "./debate.js";
import { conceding, duelArgs } from "./duel.js";
import { attack, cart, claim, clerk, differing, moves, position, settling } from "./panel.js";
import { changedCart, relenting, reviewing } from "./review.js";
import { git, scratch, writeFiles } from "./scratch.js";
import { branchOfShop, firstReview, rebaseOnNewMain, reprice, secondReview } from "./story.js";

const project = () => scratch(cart);

/** A seat that holds one position on both questions. */
const onBoth = (name, other, held) => ({
  position: {
    answers: [
      { id: "Q1", ...position(held, claim(`${name} on the fee.`)) },
      { id: "Q2", ...position(held, claim(`${name} on the tax.`)) },
    ],
  },
  clerk: clerk(),
  "cross-examination": moves(held, attack(`${other} on the`)),
});

function cartWithRules() {
  const cwd = changedCart();
  writeFiles(cwd, { "REVIEW.md": "Name every limit.\n" });
  git(cwd, "add", "REVIEW.md");
  git(cwd, "commit", "--message=Add the rules");
  return cwd;
}

/** One whole run of each protocol: its arguments up to the seats, its project and its scripts. */
export const scenarios = {
  panel: { args: ["panel", "Should small carts ship free?"], project, scripts: differing },
  review: { args: ["review"], project: changedCart, scripts: reviewing },
  ...Object.fromEntries(
    Object.entries(debates).map(([mode, scripts]) => [
      mode,
      { args: ["debate", "Should we keep the fee?", "--mode", mode], project, scripts },
    ]),
  ),
  tiebreak: {
    args: ["tiebreak", "scores.json"],
    project: () => scratch({ ...cart, ...ties }),
    scripts: tiebreakers,
  },
  committee: { args: committeeArgs, project, scripts: unanimous },
  duel: { args: duelArgs, project, scripts: conceding },
  "panel-of-questions": {
    args: ["panel", "Q1. Keep the fee?\nQ2. Raise the tax?"],
    project,
    scripts: { ash: onBoth("One", "Two", "yes"), elm: onBoth("Two", "One", "no") },
  },
  "review-with-rules": {
    args: ["review", "--lens", "security", "--language", "German"],
    project: cartWithRules,
    scripts: reviewing,
  },
  // Each of these has a `parent`, which is held first and without faults. RUN is its id.
  "amended-panel": {
    parent: ["panel", "Should small carts ship free?"],
    args: ["amend", "RUN", "Finance has approved the fee."],
    project,
    scripts: settling,
  },
  "amended-review": {
    parent: ["review"],
    args: ["amend", "RUN", "There is no tax here.", "--claim", "B1"],
    project: changedCart,
    scripts: relenting,
  },
  "review-since": {
    parent: ["review", "--base", "main", "--run-checks", "--no-sandbox"],
    parentScripts: firstReview,
    async between(me, run) {
      await me.run(["dismiss", run, "A2", "--because", "We are exempt."]);
      reprice(me.cwd, 5, 0, "Totl", "limit=0\n");
      rebaseOnNewMain(me.cwd);
    },
    args: ["review", "--since", "last", "--run-checks", "--no-sandbox"],
    project: branchOfShop,
    scripts: secondReview,
  },
};

/** Holds a scenario's parent, if it has one, and gives the command line of its own run. */
export async function leadUpTo(scenario, me) {
  const { args, parent: first, between } = scenario;
  const parent = first && (await me.run([...first, ...me.seat(), "--json"])).json.run;
  await between?.(me, parent);
  // An amendment has its parent's seats.
  const seating = args[0] === "amend" ? ["--no-smoke-test"] : me.seat();
  return { parent, words: [...args.map((word) => (word === "RUN" ? parent : word)), ...seating] };
}
