import { headingOf } from "../gist.ts";
import { oneLine } from "../inert.ts";
import { count } from "../phrases.ts";
import type { Dispute, Exchange } from "./dispute.ts";
import { type Label, labelOf } from "./labels.ts";
import { Lanes, Mark } from "./lanes.tsx";
import { Words } from "./prose.tsx";

const legend = [
  ["made", "made the claim", "held"],
  ["attack", "disagreed", "attacked"],
  ["concede", "agreed", "conceded"],
  ["withdraw", "made it, then gave it up", "withdrew"],
] as const;

interface Props {
  dispute: Dispute;
  labels: ReadonlyMap<string, Label>;
  /** Names each claim by its place, as its words stand just above. */
  byPlace: boolean;
}

/** A lane for each seat and a row for each claim. */
export function Picture({ dispute: { seats, groups, more }, labels, byPlace }: Props) {
  const exchanges = groups.flat();
  return (
    <figure class="picture" style={{ "--seats": seats.length }}>
      <div class="row seats" aria-hidden="true">
        <div class="lanes">
          {seats.map((seat, at) => (
            <span class={`seat-${at % 8}`}>{oneLine(seat)}</span>
          ))}
        </div>
      </div>
      {groups.map((group) => (
        <ul>
          {group.map((exchange, at) => (
            <Row
              exchange={exchange}
              seats={seats}
              byPlace={byPlace}
              label={labels.get(exchange.claim.id) ?? labelOf(exchange.claim)}
              isRival={at > 0}
            />
          ))}
        </ul>
      ))}
      <figcaption>
        {legend
          .filter(([, , role]) => exchanges.some((exchange) => exchange[role].length > 0))
          .map(([kind, words]) => (
            <span>
              <svg viewBox="0 0 22 22" aria-hidden="true">
                <Mark x={11} y={11} kind={kind} />
              </svg>
              {words}
            </span>
          ))}
        {more > 0 && <span>Not drawn: {count(more, "more claim")}.</span>}
      </figcaption>
    </figure>
  );
}

interface RowProps {
  exchange: Exchange;
  seats: readonly string[];
  label: Label;
  /** It conflicts with a claim above it. */
  isRival: boolean;
  byPlace: boolean;
}

function Row({ exchange, seats, label: { words, tone, home }, isRival, byPlace }: RowProps) {
  const Link = home ? "a" : "span";
  return (
    <li class={`row ${tone}`}>
      <Link class="subject" href={home && `#${home.anchor}`}>
        {isRival && <span class="versus">versus</span>}
        <span class="id">{oneLine(exchange.claim.id)}</span>
        <span class="says">
          <Words
            text={byPlace && home ? headingOf(home.block).join(" · ") : exchange.claim.claim}
          />
        </span>
      </Link>
      <div class="lanes">
        <Lanes exchange={exchange} seats={seats} />
      </div>
      <span class="pill">{words}</span>
    </li>
  );
}
