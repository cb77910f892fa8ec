import type { Hearing } from "../../hearing/hearing.ts";
import type { CheckedCitation, Citation } from "../../ledger/citation.ts";

/** The same items, each with its citations checked. They are all checked in one pass. */
export async function withCheckedCitations<Item extends { citations: Citation[] }>(
  hearing: Pick<Hearing, "verify">,
  items: readonly Item[],
): Promise<(Omit<Item, "citations"> & { citations: CheckedCitation[] })[]> {
  const queue = [...(await hearing.verify(items.flatMap(({ citations }) => citations)))];
  return items.map((item) => ({ ...item, citations: queue.splice(0, item.citations.length) }));
}
