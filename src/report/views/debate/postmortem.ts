import { groupOf, type Item } from "../../../protocols/debate/item.ts";
import type { DebateVerdict, ResultOf } from "../../../protocols/debate/verdict.ts";
import { aside, section, under } from "../../blocks.ts";
import { count } from "../../phrases.ts";
import type { Block } from "../../view.ts";
import {
  type Body,
  builtOn,
  itemBlock,
  itemsOf,
  judgedBy,
  marksTable,
  marksText,
  plain,
} from "./items.ts";

type Postmortem = ResultOf<"postmortem">;

/** The root cause, what else contributed, one timeline, and the fixes. */
export function postmortemAccount(verdict: DebateVerdict, result: Postmortem): Body {
  const { timeline, otherCauses, contributing, fixes, investigators } = result;
  const [cause] = itemsOf(verdict, [result.rootCause]);
  const causeBlock = (item: Item) =>
    itemBlock(verdict, item, { byline: [marksText(item.marks), ...builtOn(item)] });
  const factors = itemsOf(verdict, contributing).map(
    ({ id, claim, status }) =>
      `${plain(verdict, claim)} (${id}${status === "surviving-dissent" ? ", contested" : ""})`,
  );
  const entries = itemsOf(verdict, timeline).map((finding) => ({
    when: finding.details.when ?? "",
    blocks: [itemBlock(verdict, finding)],
  }));
  const fixBlocks = (ids: string[]) => itemsOf(verdict, ids).map((fix) => itemBlock(verdict, fix));
  const unlessEmpty = (items: readonly unknown[], block: Block) =>
    items.length > 0 ? [block] : [];

  return {
    ...headlineOf(cause, otherCauses),
    basis: `${basisOf(verdict, cause, otherCauses)} ${judgedBy(verdict)}`,
    lead: [
      ...under("Root cause", cause ? [causeBlock(cause)] : []),
      ...under("Another view of the root cause", itemsOf(verdict, otherCauses).map(causeBlock)),
      ...under("Contributing factors", unlessEmpty(factors, { kind: "list", items: factors })),
    ],
    sections: [
      ...section(
        "Timeline",
        unlessEmpty(entries, { kind: "timeline", entries }),
        "No finding is borne out by its evidence.",
      ),
      ...section("Fixes", [
        ...under("Immediate", fixBlocks(fixes.immediate)),
        ...under("Preventive", fixBlocks(fixes.preventive)),
        ...under("Detective", fixBlocks(fixes.detective)),
      ]),
      ...section("Investigators", [
        marksTable(verdict, "Seat", investigators),
        aside("The mean of a seat's findings and root cause, each out of 10."),
      ]),
    ],
  };
}

function headlineOf(cause: Item | undefined, others: string[]): Pick<Body, "headline" | "tone"> {
  if (!cause) return { headline: "No root cause was shown.", tone: "caution" };
  return others.length > 0
    ? { headline: "A likely root cause, and a dissent.", tone: "caution" }
    : { headline: "A root cause was found.", tone: "neutral" };
}

function basisOf(verdict: DebateVerdict, cause: Item | undefined, others: string[]): string {
  if (!cause) return "No investigator named one that its evidence bears out.";
  const named = groupOf(verdict.claims, cause).length;
  const basis = `${named} of ${count(verdict.debaters.length, "investigator")} named it`;
  const [rival] = itemsOf(verdict, others);
  if (!rival) return `${basis}.`;
  return rival.score === cause.score
    ? `${basis}. The other view got the same marks, so the order means nothing.`
    : `${basis}, and it got the best marks.`;
}
