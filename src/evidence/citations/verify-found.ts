import { type CheckedCitation, type Citation, hasPassed } from "../../ledger/citation.ts";

/** A citation in prose. If it has no plain quote, the code beside it may still be one. */
export interface FoundCitation extends Citation {
  /** The inline code of its sentence. */
  spans?: string[];
  /** The block after it. */
  block?: string;
}

type Verify = (citations: Citation[]) => Promise<readonly CheckedCitation[]>;

/** Code that may be a quote passes if the file holds it. If not, that is said, and nothing fails. */
export async function verifyFound(
  verify: Verify,
  found: readonly FoundCitation[],
): Promise<CheckedCitation[]> {
  const tries = found.map(({ path, lines, quote, spans = [], block }) =>
    (quote ? [quote] : ["", ...(block ? [block] : []), ...spans]).map((quote) => ({
      path,
      lines,
      quote,
    })),
  );
  const checked = await verify(tries.flat());

  let end = 0;
  return found.flatMap(({ block }, index) => {
    const start = end;
    end += tries[index]?.length ?? 0;
    const [place, ...beside] = checked.slice(start, end);
    if (!place) return [];
    // A few words may well stand elsewhere in the file, and be what the text wants at this place.
    const quoted = beside.find(
      (one, nth) => one.status === "exact" || (block && nth === 0 && hasPassed(one)),
    );
    return quoted ?? withAbsent(place, beside);
  });
}

function withAbsent(place: CheckedCitation, beside: readonly CheckedCitation[]): CheckedCitation {
  const absent = beside.find(({ status }) => status === "misquoted");
  if (place.status !== "unquoted" || !absent) return place;
  const { quote, nearest } = absent;
  const note = `The code beside it may be a quote, a fix or an example. ${absent.note}`;
  return { ...place, quote, note, ...(nearest && { nearest }) };
}
