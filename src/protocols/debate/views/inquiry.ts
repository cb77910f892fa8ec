import { aside, section, under } from "../../../report/blocks.ts";
import { count } from "../../../report/phrases.ts";
import type { Item } from "../item.ts";
import type { DebateVerdict, ResultOf } from "../verdict.ts";
import {
  type Body,
  builtOn,
  followUps,
  itemBlock,
  itemsOf,
  labelled,
  list,
  plain,
  sourceOf,
} from "./items.ts";
import { figure, judgedBy, marksTable } from "./marks.ts";

type Inquiry = ResultOf<"inquiry">;

/** A socratic debate: what the brief takes for granted, and what is still not known. */
export function inquiryAccount(verdict: DebateVerdict, result: Inquiry): Body {
  const { assumptions, answered, open, nextSteps, quality } = result;
  const rated = (wanted: string) => assumptions.filter(({ rating }) => rating === wanted);
  const assumed = (rating: string) =>
    list(
      itemsOf(
        verdict,
        rated(rating).map(({ question }) => question),
      ).map(
        (item) => `${plain(verdict, item.details.assumption ?? "")} (${sourceOf(verdict, item)})`,
      ),
    );
  const steps = itemsOf(verdict, nextSteps).map(
    ({ id, details }) => `${plain(verdict, details.nextStep ?? "")} (${id})`,
  );
  const otherSteps = (question: Item) =>
    [question, ...followUps(verdict, question)]
      .filter(({ id }) => !nextSteps.includes(id))
      .flatMap(({ id, details }) => labelled(verdict, `${id} advises`, details.nextStep));
  const questionBlock = (question: Item) =>
    itemBlock(verdict, question, {
      byline: [
        question.details.asks ? `${question.details.asks} question` : "deeper question",
        ...builtOn(question),
        `quality ${figure(question.score)} of 40`,
      ],
      details: labelled(verdict, "Why it matters", question.details.why),
      closing: otherSteps(question),
    });

  const risks = rated("confirmed-risk").length;
  const exposed = count(assumptions.length, "assumption");
  return {
    headline:
      risks > 0
        ? `${risks} of ${exposed} ${risks === 1 ? "is a confirmed risk" : "are confirmed risks"}.`
        : `${exposed} exposed, and no risk confirmed.`,
    tone: risks > 0 ? "caution" : "neutral",
    basis: `${count(answered.length, "question")} answered from the files, and ${open.length} left open. ${judgedBy(verdict)}`,
    lead: [
      ...under("Assumed, and a confirmed risk", assumed("confirmed-risk")),
      ...under("Assumed, and unresolved", assumed("unresolved")),
      ...under("Assumed, and safe", assumed("safe")),
      ...under("Next steps", list(steps, { ordered: true })),
    ],
    digest: under(
      "Open questions",
      list(itemsOf(verdict, open).map(({ id, claim }) => `${plain(verdict, claim)} (${id})`)),
    ),
    sections: [
      ...section("Answered", itemsOf(verdict, answered).map(questionBlock), "Nothing."),
      ...section("Open questions", itemsOf(verdict, open).map(questionBlock), "None."),
      ...section("Question quality", [
        marksTable(verdict, "Seat", quality),
        aside("The mean of a seat's questions, each out of 10."),
      ]),
    ],
  };
}
