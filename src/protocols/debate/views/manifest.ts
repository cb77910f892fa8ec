import type { Brief } from "../../../brief/brief.ts";
import { placeOf } from "../../../report/citation-text.ts";
import type { Account } from "../../../report/view.ts";
import type { Item } from "../item.ts";
import type { Proceedings } from "../verdict.ts";

/** What each debater said in each round, for tools that want text and no ledger. */
export function manifestFile(
  { brief, rounds, debaters, claims }: Proceedings & { brief: Brief },
  mode: string,
): Account["files"] {
  const seats = debaters.map(({ seat }) => seat);
  const saidBy = (seat: string) =>
    Array.from({ length: rounds }, (_, index) => {
      const said = claims.filter((item) => item.round === index + 1 && item.seats.includes(seat));
      return [`round_${index + 1}`, said.map(itemText).join("\n\n")];
    });
  const manifest = {
    question: brief.question,
    mode,
    rounds,
    debaters: seats,
    arguments: Object.fromEntries(seats.map((seat) => [seat, Object.fromEntries(saidBy(seat))])),
  };
  return { "tribunal-manifest.json": { text: `${JSON.stringify(manifest, null, 2)}\n` } };
}

function itemText({ id, claim, answers, restsOn, details, citations }: Item): string {
  const cites = citations.map((citation) => `${placeOf(citation)} (${citation.status})`);
  const fields = Object.entries({ answers, restsOn, ...details, cites })
    .map(([name, value]) => [name, [value ?? []].flat().join("; ")])
    .filter(([, words]) => words);
  return [`${id}: ${claim}`, ...fields.map(([name, words]) => `  ${name}: ${words}`)].join("\n");
}
