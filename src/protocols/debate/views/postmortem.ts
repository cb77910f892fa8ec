import { aside, quote, section, under } from "../../../report/blocks.ts";
import { gistOf } from "../../../report/gist.ts";
import { count, listOf } from "../../../report/phrases.ts";
import { groupOf, type Item } from "../item.ts";
import type { DebateVerdict, ResultOf } from "../verdict.ts";
import { type Body, builtOn, itemBlock, itemsOf, list, plain, sourceOf } from "./items.ts";
import { judgedBy, marksTable, marksText } from "./marks.ts";

type Postmortem = ResultOf<"postmortem">;

/** The root cause and what is left to do, and then the timeline that bears them out. */
export function postmortemAccount(verdict: DebateVerdict, result: Postmortem): Body {
  const { timeline, otherCauses, stillOpen, missed, contributing, fixes, investigators } = result;
  const [cause] = itemsOf(verdict, [result.rootCause]);
  const rivals = itemsOf(verdict, otherCauses);
  const causeBlock = (item: Item) =>
    itemBlock(verdict, item, { byline: [marksText(item.marks), ...builtOn(item)] });
  const inBrief = (ids: string[]) =>
    list(
      itemsOf(verdict, ids).map(
        (item) => `${plain(verdict, item.claim)} (${sourceOf(verdict, item)})`,
      ),
    );
  const entries = itemsOf(verdict, timeline).map((finding) => ({
    when: finding.details.when ?? "",
    blocks: [itemBlock(verdict, finding)],
  }));
  const fixBlocks = (ids: string[]) => itemsOf(verdict, ids).map((fix) => itemBlock(verdict, fix));

  return {
    headline: cause ? `Root cause: ${plain(verdict, cause.claim)}` : "No root cause was shown.",
    tone: cause && rivals.length + stillOpen.length === 0 ? "neutral" : "caution",
    basis: `${basisOf(verdict, cause, rivals)} ${judgedBy(verdict)}`,
    lead: [
      ...rivals.map((rival) =>
        quote(
          plain(verdict, rival.claim),
          `${listOf(rival.seats)}, who holds this to be the root cause (${sourceOf(verdict, rival)})`,
        ),
      ),
      ...under("Still open", inBrief(stillOpen)),
      ...under("Why it was missed", inBrief(missed)),
      ...under("Contributing factors", inBrief(contributing)),
    ],
    digest: [
      // The headline has its words.
      ...under("The root cause", cause ? [{ ...gistOf(causeBlock(cause)), text: "" }] : []),
      ...under("Fix now", inBrief(fixes.immediate)),
    ],
    sections: [
      ...section("Root cause", [
        ...(cause ? [causeBlock(cause)] : []),
        ...under("Another view", rivals.map(causeBlock)),
      ]),
      ...section("Fixes", [
        ...under("Immediate", fixBlocks(fixes.immediate)),
        ...under("Preventive", fixBlocks(fixes.preventive)),
        ...under("Detective", fixBlocks(fixes.detective)),
      ]),
      ...section(
        "Timeline",
        entries.length > 0 ? [{ kind: "timeline", entries }] : [],
        "No finding is borne out by its evidence.",
      ),
      ...section("Investigators", [
        marksTable(verdict, "Seat", investigators),
        aside("The mean of a seat's findings and root cause, each out of 10."),
      ]),
    ],
  };
}

function basisOf(verdict: DebateVerdict, cause: Item | undefined, [rival]: Item[]): string {
  if (!cause) return "No investigator named one that its evidence bears out.";
  const named = groupOf(verdict.claims, cause).length;
  const basis = `${named} of ${count(verdict.debaters.length, "investigator")} named it`;
  if (!rival) return `${basis}.`;
  return rival.score === cause.score
    ? `${basis}. The other view got the same marks, so the order means nothing.`
    : `${basis}, and it got the best marks.`;
}
