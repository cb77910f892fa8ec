import { hasPassed } from "../../../ledger/citation.ts";
import {
  distinct,
  groupOf,
  type Item,
  isGrounded,
  isInPlay,
  type Marks,
} from "../../../protocols/debate/item.ts";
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

/** A list; nothing, if it has no item. */
export function list(items: string[], { ordered = false } = {}): Block[] {
  return items.length > 0 ? [{ kind: "list", items, ordered }] : [];
}

/** Where a seat names the items that one of its own builds on. */
export function builtOn({ answers, restsOn }: Item): string[] {
  const ids = [...(answers ? [answers] : []), ...restsOn];
  return ids.length > 0 ? [`builds on ${listOf(ids)}`] : [];
}

const fates: Partial<Record<Item["status"], string>> = {
  conceded: "conceded",
  overturned: "withdrawn",
  "surviving-dissent": "contested",
  dropped: "dropped: its quotes failed",
};

interface Trimmings {
  byline?: string[];
  /** What its author added, before the evidence. */
  details?: Block[];
}

/** An item with its evidence, all that say the same, and what was said in answer. */
export function itemBlock(debate: Debate, item: Item, more: Trimmings = {}): ClaimBlock {
  const group = groupOf(debate.claims, item);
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
    blocks: [...(more.details ?? []), ...evidence(item.citations), ...followUpBlocks(debate, item)],
  };
}

/** All that belongs under an item, in the order of reading: its answers, theirs, and its repeats. */
function followUps(debate: Debate, item: Item): Item[] {
  const answers = debate.claims.filter(
    (other) => other.answers === item.id && other.kind !== "chain" && isInPlay(other),
  );
  const repeats = groupOf(debate.claims, item).slice(1);
  return [...answers, ...repeats].flatMap((next) => [next, ...followUps(debate, next)]);
}

/** Lines that already stand above are not printed again. */
function followUpBlocks(debate: Debate, lead: Item): Block[] {
  const shown = new Set(lead.citations.filter(hasPassed).map(placeOf));
  return followUps(debate, lead).flatMap((item) => {
    const fresh = item.citations.filter((one) => !hasPassed(one) || !shown.has(placeOf(one)));
    for (const citation of fresh.filter(hasPassed)) shown.add(placeOf(citation));

    const givesWay = item.details.move === "concede";
    const isBare = !isGrounded(item) && !givesWay && !item.details.unanswerable;
    const target =
      item.answers && item.answers !== lead.id && !item.sameAs ? ` ${item.answers}` : "";
    const who = `${listOf(item.seats)} ${deedOf(item)}${target}`;
    const words = `${who} (${item.id}${isBare ? ", no checked quote" : ""}): ${plain(debate, item.claim)}`;
    return [givesWay ? aside(words) : text(words), ...evidence(fresh)];
  });
}

function deedOf({ sameAs, details: { move, unanswerable } }: Item): string {
  if (sameAs) return "says the same";
  if (move) return move === "attack" ? "attacks" : "concedes";
  return unanswerable ? "finds no answer" : "answers";
}

/** Adds each item that the mode's own sections leave out, so that none is lost. */
export function withRest(debate: Debate, body: Body): Body {
  const blocks = [...body.lead, ...body.sections.flatMap((part) => part.blocks)];
  const within = (item: Item) => [item, ...followUps(debate, item)];
  const shown = new Set(itemsOf(debate, idsIn(blocks)).flatMap(within));

  const rest: Block[] = [];
  for (const item of distinct(debate.claims)) {
    if (shown.has(item)) continue;
    for (const covered of within(item)) shown.add(covered);
    rest.push(itemBlock(debate, item, { byline: whySetAside(item) }));
  }
  const setAside = section("Set aside: these count for nothing", rest);
  return { ...body, sections: [...body.sections, ...setAside] };
}

function whySetAside(item: Item): string[] {
  const what = `${item.kind.replace("-", " ")}${item.answers ? ` on ${item.answers}` : ""}`;
  const isRejected = isGrounded(item) && item.marks !== undefined;
  return [what, ...(isRejected ? ["the judge found that its lines do not show it"] : [])];
}

function idsIn(blocks: readonly Block[]): string[] {
  return blocks.flatMap((block) => {
    if (block.kind === "timeline") return block.entries.flatMap((entry) => idsIn(entry.blocks));
    return block.kind === "claim" ? [block.id] : [];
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
