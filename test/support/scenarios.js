import { committeeArgs, unanimous } from "./committee.js";
import { cart, differing } from "./panel.js";
import { changedCart, reviewing } from "./review.js";
import { scratch } from "./scratch.js";

const project = () => scratch(cart);

/** One whole run of each protocol: its arguments up to the seats, its project and its scripts. */
export const scenarios = {
  panel: { args: ["panel", "Should small carts ship free?"], project, scripts: differing },
  review: { args: ["review"], project: changedCart, scripts: reviewing },
  committee: { args: committeeArgs, project, scripts: unanimous },
};
