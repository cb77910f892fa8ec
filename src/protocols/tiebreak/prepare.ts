import type { BriefInput } from "../../brief/brief.ts";
import type { Patch } from "../../evidence/change/change.ts";
import { extraPath } from "../../evidence/snapshot/extras.ts";
import { readBrief } from "../../options/read-brief.ts";
import { TribunalError } from "../../system/error.ts";
import { limits, tooLarge } from "../../system/limits.ts";
import { readTextFile } from "../../system/text-file.ts";
import { roundsOf, seatDebaters } from "../debate/seating.ts";
import type { Preparation } from "../declaration.ts";
import { findConflicts, type Review } from "./conflict.ts";
import type { TiebreakRequest } from "./declaration.ts";
import { SIDES } from "./modes.ts";
import { splitPassages } from "./passages.ts";
import { readPatch, readScores, type Scores } from "./read-scores.ts";
import { contenders } from "./standings.ts";
import type { TiebreakRules } from "./tiebreak.ts";

/** What code found, before any seat is looked for. */
interface Tie extends Pick<Preparation, "snapshot" | "receives"> {
  isDebated: boolean;
  rules: TiebreakRules;
  brief: BriefInput;
}

const NO_SEATS = { seats: [], bench: { least: 0, most: 0 } };

/** Debates two close implementations, or two reviews that conflict. Otherwise it calls no model. */
export async function prepare(request: TiebreakRequest): Promise<Preparation<TiebreakRules>> {
  const { scores, reviews = [], margin, given, cwd } = request;
  if (reviews.length !== (scores === undefined ? 2 : 0)) {
    const next = "Run `tribunal tiebreak SCORES.json`, or `--review A.md --review B.md`.";
    throw new TribunalError("usage", "A tiebreak takes scores, or exactly two reviews.", next);
  }
  if (given.margin !== undefined && scores === undefined) {
    throw new TribunalError("usage", "--margin is for scores, not reviews.", "Leave it out.");
  }

  const rounds = roundsOf(request);
  const { isDebated, brief, ...tie } =
    scores === undefined
      ? await compareReviews(reviews, rounds, cwd)
      : await compareScores(scores, margin, rounds, cwd);
  return {
    brief: await readBrief(request, { fallback: brief }),
    ...tie,
    ...(isDebated ? seatDebaters(request, SIDES.length) : NO_SEATS),
  };
}

async function compareScores(
  scores: string | Scores,
  margin: number,
  rounds: number,
  project: string,
): Promise<Tie> {
  const contest = await readScores(scores);
  const { standings, task } = contest;
  const rules: TiebreakRules = { kind: "scores", rounds, margin, standings };
  const context = task?.trim() && `The task that each was given:\n\n${task}`;
  const brief = { question: "Which implementation should be merged?", context };

  const close = contenders(standings, margin);
  if (close.length < 2) {
    return { isDebated: false, rules, brief, snapshot: { wholeProject: false } };
  }

  const candidates: Record<string, Patch> = {};
  const extras: Record<string, string> = {};
  for (const [index, side] of SIDES.entries()) {
    const { patch, diff } = await readPatch(contest, close[index]?.name ?? "", project);
    candidates[side] = patch;
    extras[`${side}.diff`] = diff;
  }
  const receives = `the task, both patches, the others' claims, and what it reads of ${project}`;
  const forChat = Object.keys(extras).map(extraPath);
  return { isDebated: true, rules, brief, receives, snapshot: { candidates, extras, forChat } };
}

async function compareReviews(
  given: readonly (string | Review)[],
  rounds: number,
  project: string,
): Promise<Tie> {
  const [first, second] = given.map((review) =>
    typeof review === "string" ? review : review.name,
  );
  if (first === second) {
    throw new TribunalError("usage", `Both reviews are ${first}.`, "Give two different ones.");
  }
  const reviews = await Promise.all(given.map(loadReview));
  // A review with too many points is refused before the run opens.
  for (const { text } of reviews) splitPassages(text);
  const conflicts = findConflicts(reviews);
  return {
    isDebated: conflicts.length > 0,
    rules: { kind: "reviews", rounds, reviews, conflicts },
    brief: { question: "Where these two reviews conflict, which is right?" },
    receives: `both reviews, the others' claims, and what it reads of ${project}`,
  };
}

async function loadReview(given: string | Review): Promise<Review> {
  const { name, text } =
    typeof given === "string"
      ? { name: given, text: await readTextFile(given, "The review", limits.briefBytes) }
      : given;
  if (Buffer.byteLength(text) > limits.briefBytes) {
    throw tooLarge(`The review ${name}`, limits.briefBytes, "Shorten it, and try again.");
  }
  if (text.trim()) return { name, text: text.replace(/\r\n?/g, "\n") };
  throw new TribunalError("input", `The review ${name} is empty.`, "Check what wrote it.");
}
