import { committeeArgs, unanimous } from "./committee.js";
import { debates, tiebreakers, ties } from "./debate.js";
import { conceding, duelArgs } from "./duel.js";
import { cart, differing } from "./panel.js";
import { changedCart, reviewing } from "./review.js";
import { scratch } from "./scratch.js";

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
};
