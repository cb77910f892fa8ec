import { committeeArgs, unanimous } from "./committee.js";
import { debates, tiebreakers, ties } from "./debate.js";
import { conceding, duelArgs } from "./duel.js";
import { cart, differing, settling } from "./panel.js";
import { changedCart, relenting, reviewing } from "./review.js";
import { scratch } from "./scratch.js";
import { branchOfShop, firstReview, rebaseOnNewMain, reprice, secondReview } from "./story.js";

const project = () => scratch(cart);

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
