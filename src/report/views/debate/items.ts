import { hasPassed } from "../../../ledger/citation.ts";
import { groupOf, type Item, isGrounded, type Marks } from "../../../protocols/debate/item.ts";
import type { Proceedings } from "../../../protocols/debate/verdict.ts";
import { aside, evidence, section, text } from "../../blocks.ts";
import { placeOf } from "../../citation-text.ts";
import { listOf } from "../../phrases.ts";
import type { Account, Block, ClaimBlock } from "../../view.ts";

export type Body = Omit<Account, "title">;

type Debate = Pick<Proceedings, "claims">;

export function itemsOf({ claims }: Debate, ids: readonly (string | null | undefined)[]): Item[] {
  return ids.flatMap((id) => claims.find((item) => item.id === id) ?? []);
}

/** Seats knew the items by other ids. */
export function plain({ claims }: Debate, words: string): string {
  return words.replace(
    /\bk\d+\b/g,
    (alias) => claims.find(({ relayedAs }) => relayedAs === alias)?.id ?? alias,
  );
}

export const figure = (value = 0) => String(Math.round(value * 10) / 10);

export const marksText = (marks: Marks = {}) =>
  Object.entries(marks)
    .map(([name, mark]) => `${name} ${figure(mark)}`)
    .join(", ");

export const capitalised = (words: string) => words.charAt(0).toUpperCase() + words.slice(1);

/** A seat's words after a label; nothing, if it gave none. */
export function labelled(debate: Debate, label: string, words?: string | null): Block[] {
  return words?.trim() ? [text(`${label}: ${plain(debate, words)}`)] : [];
}

/** Where a seat names the items that one of its own builds on. */
export function builtOn({ answers, restsOn }: Item): string[] {
  const ids = [...(answers ? [answers] : []), ...restsOn];
  return ids.length > 0 ? [`builds on ${listOf(ids)}`] : [];
}

interface Trimmings {
  byline?: string[];
  /** What its author added, before the evidence. */
  details?: Block[];
}

/** An item with its evidence, all that say the same, and what was said in answer. */
export function itemBlock(debate: Debate, item: Item, more: Trimmings = {}): ClaimBlock {
  const group = groupOf(debate.claims, item);
  const fates: Partial<Record<Item["status"], string>> = {
    conceded: "conceded",
    overturned: "withdrawn",
    "surviving-dissent": "contested",
    dropped: "dropped: its quotes failed",
  };
  const fate = fates[item.status] ?? (isGrounded(item) ? undefined : "no checked quote");
  return {
    kind: "claim",
    id: item.id,
    status: item.status,
    text: plain(debate, item.claim),
    byline: [
      listOf([...new Set(group.flatMap(({ seats }) => seats))]),
      ...(more.byline ?? []),
      ...(fate ? [fate] : []),
    ],
    blocks: [
      ...(more.details ?? []),
      ...evidence(item.citations),
      ...answersTo(debate, item, [item]),
      ...group.slice(1).map((same) => followUp(debate, same, "says the same", [item])),
    ],
  };
}

function answersTo(debate: Debate, item: Item, above: readonly Item[]): Block[] {
  return debate.claims
    .filter(({ answers, kind }) => answers === item.id && kind !== "chain")
    .filter(({ status }) => status !== "dropped")
    .map((answer) => followUp(debate, answer, deedOf(answer), above));
}

function deedOf({ details: { move, unanswerable } }: Item): string {
  if (move) return move === "attack" ? "attacks" : "concedes";
  return unanswerable ? "cannot tell from the files" : "answers";
}

/** Lines that already stand above it are not printed again. */
function followUp(debate: Debate, item: Item, deed: string, above: readonly Item[]): ClaimBlock {
  const shown = above.flatMap(({ citations }) => citations.filter(hasPassed).map(placeOf));
  const fresh = item.citations.filter((one) => !hasPassed(one) || !shown.includes(placeOf(one)));
  const isBare = !isGrounded(item) && item.details.move !== "concede" && !item.details.unanswerable;
  return {
    kind: "claim",
    id: item.id,
    status: item.status,
    text: plain(debate, item.claim),
    byline: [`${listOf(item.seats)} ${deed}`, ...(isBare ? ["no checked quote"] : [])],
    blocks: [...evidence(fresh), ...answersTo(debate, item, [...above, item])],
  };
}

/** Adds each item that the mode's own sections leave out, so that none is lost. */
export function withRest(debate: Debate, body: Body): Body {
  const shown = new Set(idsIn([...body.lead, ...body.sections.flatMap(({ blocks }) => blocks)]));
  const rest: Block[] = [];
  for (const item of debate.claims.toSorted((a, b) => a.round - b.round)) {
    if (shown.has(item.id) || (item.sameAs && !shown.has(item.sameAs))) continue;
    const block = itemBlock(debate, item, { byline: whySetAside(item) });
    for (const id of idsIn([block])) shown.add(id);
    rest.push(block);
  }
  const blocks = rest.length > 0 ? [aside("These count for nothing above."), ...rest] : [];
  return { ...body, sections: [...body.sections, ...section("Set aside", blocks)] };
}

function whySetAside(item: Item): string[] {
  const what = item.answers ? `${item.kind} to ${item.answers}` : item.kind.replace("-", " ");
  const isRejected = isGrounded(item) && item.marks !== undefined;
  return [what, ...(isRejected ? ["the judge found that its lines do not show it"] : [])];
}

function idsIn(blocks: readonly Block[]): string[] {
  return blocks.flatMap((block) => {
    if (block.kind === "timeline") return block.entries.flatMap((entry) => idsIn(entry.blocks));
    return block.kind === "claim" ? [block.id, ...idsIn(block.blocks)] : [];
  });
}

/** Each debater's role and mean marks. */
export function marksTable(
  { debaters }: Proceedings,
  title: string,
  rows: readonly { seat: string; marks: Marks }[],
): Block {
  const names = Object.keys(rows[0]?.marks ?? {});
  return {
    kind: "table",
    columns: [title, "Role", ...names.map(capitalised)],
    rows: rows.map(({ seat, marks }) => [
      seat,
      debaters.find((debater) => debater.seat === seat)?.role ?? "",
      ...names.map((name) => figure(marks[name])),
    ]),
  };
}

/** Who judged, as in "Judged blind by codex". */
export function judgedBy({ judgements }: Proceedings): string {
  const seats = [...new Set(judgements.map(({ seat }) => seat))];
  if (seats.length === 0) return "With no checked quote, there was nothing to judge.";
  const orders = judgements.some(({ first }) => first) ? ", in both orders" : "";
  return `Judged blind by ${listOf(seats)}${orders}.`;
}
