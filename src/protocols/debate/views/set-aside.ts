import { section } from "../../../report/blocks.ts";
import { claimsOf } from "../../../report/gist.ts";
import type { Block } from "../../../report/view.ts";
import { distinct, type Item, isGrounded } from "../item.ts";
import { type Body, type Debate, followUps, itemBlock, itemsOf } from "./items.ts";

/** Adds each item that the mode's own sections leave out, so that none is lost. */
export function withRest(debate: Debate, body: Body): Body {
  const within = (item: Item) => [item, ...followUps(debate, item)];
  const shown = new Set(
    itemsOf(
      debate,
      claimsOf(body).map(({ id }) => id),
    ).flatMap(within),
  );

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
