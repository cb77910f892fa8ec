import type { Hearing } from "../../hearing/hearing.ts";
import { packet, relayEvidence } from "../../hearing/relay.ts";
import { weighEvidence } from "../../ledger/citation.ts";
import { type Item, isInPlay } from "./item.ts";

/** Numbers a round's items in an order that shows nothing of their authors. */
export function assignAliases(hearing: Hearing, items: readonly Item[], round: number): Item[] {
  const taken = aliasesOf(items).length;
  const fresh = items.filter((item) => item.round === round && isInPlay(item));
  const order = hearing.shuffle(`aliases/${round}`, fresh);
  return items.map((item) =>
    order.includes(item) ? { ...item, relayedAs: `k${taken + order.indexOf(item) + 1}` } : item,
  );
}

export const aliasesOf = (items: readonly Item[]) => items.flatMap((item) => item.relayedAs ?? []);

export function idBehind(items: readonly Item[], alias: string): string {
  const item = items.find(({ relayedAs }) => relayedAs === alias);
  if (!item) throw new Error(`Nothing was relayed as ${alias}.`);
  return item.id;
}

/** Some of a debate's items as a reader sees them: word for word, with nothing of their authors. */
export function packetOf(
  hearing: Hearing,
  all: readonly Item[],
  title: string,
  shown: readonly Item[],
): string {
  const aliasOf = (id: string) => all.find((item) => item.id === id)?.relayedAs;
  const lines = shown.map(({ relayedAs, seats, claim, kind, details, citations, ...item }) => {
    const blind = (value: unknown): unknown => {
      if (Array.isArray(value)) return value.map(blind);
      return typeof value === "string" ? hearing.blind(seats[0] ?? "", value) : value;
    };
    const isStruck = weighEvidence(citations) === "mixed";
    return {
      id: relayedAs,
      claim: blind(claim),
      kind,
      answers: item.answers && aliasOf(item.answers),
      restsOn: item.restsOn.length > 0 ? item.restsOn.map(aliasOf) : undefined,
      ...Object.fromEntries(Object.entries(details).map(([name, value]) => [name, blind(value)])),
      doubt: isStruck ? "One of its quotes was not in the file." : undefined,
      ...relayEvidence(citations),
    };
  });
  return packet(title, lines);
}
