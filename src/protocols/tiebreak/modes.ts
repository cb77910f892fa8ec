import { EXTRAS } from "../../evidence/snapshot/alias.ts";
import { weighSides } from "../debate/contest.ts";
import type { Mode } from "../debate/mode.ts";
import { adversarial } from "../debate/modes/adversarial.ts";
import { BEST_THREE, SEVERITY } from "../debate/prompts.ts";
import type { ResultOf } from "../debate/verdict.ts";

/** Seats know the two only by these, since candidates and reviews are often named after vendors. */
export const SIDES = ["A", "B"] as const;

type Contest = Mode<ResultOf<"contest">>;

const CANDIDATES = `\
Two implementations of the brief's task both pass, and scored too close to tell apart. The root of
your folder is the project before either. ${EXTRAS}/candidates/A/ and ${EXTRAS}/candidates/B/ are
whole copies of it, each with one implementation applied; ${EXTRAS}/A.diff and ${EXTRAS}/B.diff show
what each changed.`;

const CANDIDATE_CASE = `\
Read both diffs first. An argument is a difference between the two that matters: a case that one
handles and the other gets wrong, a risk that only one adds, a part of the task that only one does.
What both do alike is worth nothing. Cite an implementation by its full path, as in
${EXTRAS}/candidates/A/src/main.js: the short path is the old code, and your quote would fail.`;

const REVIEWS = `\
Two reviews of this project, A and B, were written elsewhere, and may conflict. Their points are
below, without those whose quotes are not in the files. A review is an opinion, and no evidence.`;

const REVIEW_CASE = `\
Go to the places where they disagree, and read the code yourself. An argument shows, from the
project's own lines, that your review is right about such a place or that the other is wrong. What
both reviews say is worth nothing: if they agree, say so and invent no difference.
Do not repeat a point of your review that you cannot confirm.`;

/** An adversarial debate in which each side speaks for one of two things. */
function contest(setting: string, charge: (side: string) => string, opening: string): Contest {
  const { judging } = adversarial;
  return {
    ...adversarial,
    roles: Object.fromEntries(SIDES.map((side) => [side, `${setting}\n\n${charge(side)}`])),
    opening: { ...adversarial.opening, task: [opening, BEST_THREE, SEVERITY].join("\n\n") },
    judging: {
      ...judging,
      task: `${setting} Each side is named for the one it backs.\n\n${judging.task}`,
    },
    conclude(debate) {
      const { winner, result } = weighSides(SIDES, debate);
      return { outcome: winner ? "decided" : "human-call", winner, result };
    },
  };
}

export const candidatesMode = contest(
  CANDIDATES,
  (side) => `You argue that ${side} is the one to merge. The side was given to you.`,
  CANDIDATE_CASE,
);

export const reviewsMode = contest(
  REVIEWS,
  (side) => `You argue that review ${side} is the one to act on. The side was given to you.`,
  REVIEW_CASE,
);
