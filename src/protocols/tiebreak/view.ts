import { hasFailed, hasPassed } from "../../ledger/citation.ts";
import { aside, section, text } from "../../report/blocks.ts";
import { placeOf } from "../../report/citation-text.ts";
import { count, listOf } from "../../report/phrases.ts";
import type { Account, Block } from "../../report/view.ts";
import { ofKind } from "../debate/item.ts";
import { contestBody } from "../debate/views/contest.ts";
import { type Body, itemBlock } from "../debate/views/items.ts";
import { manifestFile } from "../debate/views/manifest.ts";
import { withRest } from "../debate/views/set-aside.ts";
import { gapBetween } from "./standings.ts";
import type { TiebreakVerdict } from "./verdict.ts";

type ConditionOf<Kind> = Extract<TiebreakVerdict["condition"], { kind: Kind }>;

export function tiebreakAccount(verdict: TiebreakVerdict): Account {
  const { condition, result, sides, winner } = verdict;
  const tested =
    condition.kind === "scores" ? scoresBody(condition) : reviewsBody(verdict, condition);
  if (!result) {
    return { title: "Tiebreak", ...tested, basis: `${tested.basis} No model was called.` };
  }

  const debated = contestBody(verdict, result, sides);
  const why = section("Why it was debated", [text(tested.basis), ...tested.lead]);
  const body: Body = {
    ...debated,
    ...(winner !== null && { headline: `Decided: ${winner}`, tone: "good" }),
    digest: [text(tested.basis), ...(debated.digest ?? [])],
    sections: [...why, ...debated.sections, ...tested.sections],
  };
  return {
    title: "Tiebreak",
    ...withRest(verdict, body),
    files: manifestFile(verdict, "adversarial"),
  };
}

function scoresBody({ standings, margin }: ConditionOf<"scores">): Body {
  const rows = standings.map(({ name, pass, score }) => [
    name,
    pass ? "yes" : "no",
    String(score ?? ""),
  ]);
  const table: Block = { kind: "table", columns: ["Implementation", "Passes", "Score"], rows };
  const shown = { lead: [table], sections: [] };

  const [leader, second] = standings.filter(({ pass }) => pass);
  if (!leader) {
    const basis = "No implementation passes, so there is no tie to break.";
    return { headline: "Your call: none passes.", tone: "bad", basis, ...shown };
  }
  const gap = second && gapBetween(leader, second);
  const basis =
    gap === undefined
      ? `Only ${leader.name} passes.`
      : `${leader.name} leads ${second?.name} by ${count(gap, "point")}, which is ${gap > margin ? "more than" : "within"} the margin of ${margin}.`;
  return { headline: `Decided: ${leader.name}`, tone: "good", basis, ...shown };
}

function reviewsBody(verdict: TiebreakVerdict, condition: ConditionOf<"reviews">): Body {
  const { reviews } = condition;
  const pointsOf = (name: string) =>
    ofKind(verdict.claims, "review-point").filter(({ seats }) => seats.includes(name));
  const rows = reviews.map(({ name, stance, stated }) => {
    const citations = pointsOf(name).flatMap((point) => point.citations);
    const [passed = 0, failed = 0] = [hasPassed, hasFailed].map(
      (is) => citations.filter(is).length,
    );
    const holds = stance && !stated ? `${stance} (implied)` : (stance ?? "not clear");
    return [name, holds, ...[passed, failed, citations.length - passed - failed].map(String)];
  });
  const columns = ["Review", "Verdict", "Quotes checked", "Failed", "Unverified"];

  const unclear = reviews.filter(({ stance }) => !stance).map(({ name }) => name);
  const advice = aside(
    'Only a plain line is read, such as "Verdict: approve" or "Verdict: request changes".',
  );
  return {
    ...(unclear.length > 0
      ? { headline: "Your call: a verdict is not clear.", tone: "caution" }
      : { headline: `No conflict: both ${reviews[0]?.stance?.slice(0, -1)}.`, tone: "neutral" }),
    basis: conflictText(condition, unclear),
    lead: [{ kind: "table", columns, rows }, ...(unclear.length > 0 ? [advice] : [])],
    sections: reviews.flatMap(({ name }) =>
      section(
        `What ${name} cites`,
        pointsOf(name).map((point) => itemBlock({ claims: [] }, point)),
      ),
    ),
  };
}

function conflictText({ conflicts }: ConditionOf<"reviews">, unclear: string[]): string {
  if (conflicts.some(({ over }) => over === "unclear")) {
    return `There is no plain verdict in ${listOf(unclear)}, so the two may conflict.`;
  }
  const places = conflicts.flatMap((one) => (one.over === "lines" ? [placeOf(one)] : []));
  const found = [
    conflicts.length > places.length && "One review approves, and the other objects.",
    places.length > 0 && `They differ over whether these lines are sound: ${listOf(places)}.`,
  ].filter(Boolean);
  if (found.length > 0) return found.join(" ");
  return unclear.length > 0
    ? `The words of ${listOf(unclear)} do not tell approval from objection.`
    : "Both give the same verdict. Their findings may still differ.";
}
