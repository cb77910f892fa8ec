import { hasPassed } from "../../../ledger/citation.ts";
import { aside, evidence, text } from "../../../report/blocks.ts";
import { bracketedPlaces, placeOf } from "../../../report/citation-text.ts";
import { mainPlace } from "../../../report/gist.ts";
import { listOf } from "../../../report/phrases.ts";
import type { Account, Block, ClaimBlock } from "../../../report/view.ts";
import { groupOf, type Item, idsOf, isGrounded, isInPlay } from "../item.ts";
import type { Proceedings } from "../verdict.ts";

export type Body = Omit<Account, "title">;

export type Debate = Pick<Proceedings, "claims">;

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
  overturned: "It was withdrawn.",
  dropped: "What it quotes is not in the files.",
};

/** What was said against an item, for a line that shows it apart from its answers. */
export function doubtOn(debate: Debate, item: Item): string {
  const attacks = movesOn(debate, item).filter(({ details }) => details.move === "attack");
  return attacks.length > 0 ? `, contested by ${listOf(idsOf(attacks))}` : "";
}

function movesOn(debate: Debate, item: Item): Item[] {
  const ids = idsOf(groupOf(debate.claims, item));
  return followUps(debate, item).filter(
    ({ answers, details }) => details.move && ids.includes(answers ?? ""),
  );
}

const repliesTo = (debate: Debate, item: Item) =>
  movesOn(debate, item).map((reply) => `${listOf(reply.seats)} ${stanceOf(reply)} (${reply.id})`);

const stanceOf = ({ details }: Item) => (details.move === "attack" ? "disagrees" : "agrees");

/** As in "A1, src/cart.js:3, contested by B2", to follow its words in a list. */
export function sourceOf(debate: Debate, item: Item): string {
  return [item.id, ...mainPlace(item.citations)].join(", ") + doubtOn(debate, item);
}

interface Trimmings {
  /** Before its place, as in a severity. */
  rank?: string;
  notes?: string[];
  byline?: string[];
  /** What its author added, before the evidence. */
  details?: Block[];
  /** What follows its answers. */
  closing?: Block[];
}

/** An item with its evidence, all that say the same, and what was said in answer. */
export function itemBlock(debate: Debate, item: Item, more: Trimmings = {}): ClaimBlock {
  const seats = [...new Set(groupOf(debate.claims, item).flatMap((same) => same.seats))];
  const fate = fates[item.status] ?? (isGrounded(item) ? undefined : "No quote backs it.");
  return {
    kind: "claim",
    id: item.id,
    status: item.status,
    heading: [...(more.rank ? [more.rank] : []), ...mainPlace(item.citations)],
    text: plain(debate, item.claim),
    notes: [
      [`From ${[listOf(seats), ...repliesTo(debate, item)].join("; ")}.`, fate ?? []]
        .flat()
        .join(" "),
      ...(more.notes ?? []),
    ],
    byline: more.byline ?? [],
    group: { ids: idsOf(followUps(debate, item)), seats },
    blocks: [
      ...(more.details ?? []),
      ...evidence(item.citations),
      ...followUpBlocks(debate, item),
      ...(more.closing ?? []),
    ],
  };
}

/** All that belongs under an item, in the order of reading: its answers, theirs, and its repeats. */
export function followUps(debate: Debate, item: Item): Item[] {
  const answers = debate.claims.filter(
    (other) => other.answers === item.id && other.kind !== "chain" && isInPlay(other),
  );
  const repeats = groupOf(debate.claims, item).slice(1);
  return [...answers, ...repeats].flatMap((next) => [next, ...followUps(debate, next)]);
}

function followUpBlocks(debate: Debate, lead: Item): Block[] {
  const shown = new Set(lead.citations.filter(hasPassed).map(placeOf));
  return followUps(debate, lead).flatMap((item) => {
    // Lines that already stand above are not printed again.
    const fresh = item.citations.filter((one) => !hasPassed(one) || !shown.has(placeOf(one)));
    const line = `${openingOf(item, lead)}: ${plain(debate, item.claim)}`;
    // To agree adds little, so such an item names its lines and does not print them.
    if (item.sameAs || item.details.move === "concede")
      return [aside(line + bracketedPlaces(fresh))];

    for (const citation of fresh.filter(hasPassed)) shown.add(placeOf(citation));
    return [text(line), ...evidence(fresh)];
  });
}

/** As in "codex disagrees with B3 (A5, no checked quote)". */
function openingOf(item: Item, lead: Item): string {
  const { id, seats, answers, sameAs, details } = item;
  const target = answers && answers !== lead.id && !sameAs ? ` ${answers}` : "";
  const isBare = !isGrounded(item) && details.move !== "concede" && !details.unanswerable;
  return `${listOf(seats)} ${deedOf(item, target)} (${id}${isBare ? ", no checked quote" : ""})`;
}

function deedOf(item: Item, target: string): string {
  const { sameAs, details } = item;
  if (sameAs) return "says the same";
  if (details.move) return `${stanceOf(item)}${target && ` with${target}`}`;
  return (details.unanswerable ? "finds no answer" : "answers") + target;
}
