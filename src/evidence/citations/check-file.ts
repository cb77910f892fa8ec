import type { CheckedCitation, Citation } from "../../ledger/citation.ts";
import { MASK, maskSecrets } from "../secrets.ts";
import type { Source } from "../source.ts";
import { excerptOf, MOST_EXCERPT_LINES } from "./excerpt.ts";
import { formatLines, type LineRange, parseLines } from "./line-ranges.ts";
import { locate, type Match } from "./locate.ts";
import { type NumberedText, numberLines } from "./numbered-text.ts";
import { type Quote, readQuote } from "./readings.ts";

/** What one file says of a citation. What is absent stays as it was cited. */
export type QuoteResult = Pick<CheckedCitation, "status"> & Partial<Omit<CheckedCitation, "cited">>;

export const LEAVES_PROJECT: QuoteResult = {
  status: "out-of-bounds",
  note: "The path leaves the project, so the file was not opened.",
};

export function cannotRead(why: string): QuoteResult {
  return { status: "unreadable", note: `It cannot be read, as ${why}.` };
}

/** A file as it is now, or as it was before the change under review. */
interface Version {
  plain: NumberedText;
  masked: NumberedText;
  removed: boolean;
}

/** Reads a file once, and returns a function that holds citations against it. */
export async function openFile(
  source: Source,
  path: string,
): Promise<(citation: Citation) => Promise<QuoteResult>> {
  const file = await source.read(path);
  if (file.kind === "out-of-bounds") return async () => LEAVES_PROJECT;
  if (file.kind === "unreadable") return async () => cannotRead(file.why);

  let earlier: Promise<Version | undefined> | undefined;
  const before = () => {
    earlier ??= source
      .readBefore?.(path)
      .then((text) => (text === undefined ? undefined : versionOf(text, true)));
    return earlier;
  };
  const now = file.kind === "text" ? await versionOf(file.text, false) : await before();
  if (!now) return async () => ({ status: "missing", note: "The file was deleted." });

  return async (citation) => {
    const cited = parseLines(citation.lines);
    const quote = readQuote(citation.quote);
    const find = (version: Version | undefined, readings: Quote["readings"]) =>
      version && findIn(version, readings, cited, citation.quote);

    let found = await find(now, quote.readings);
    if (!found && quote.hunk) {
      // Removed lines can be checked only where the earlier file is known.
      const old = await before();
      if (!old || (await find(old, quote.hunk.before))) found = await find(now, quote.hunk.after);
    }
    if (!found && quote.readings.length > 0) found = await find(await before(), quote.readings);
    return found ?? notFound(now, cited, quote, citation.quote);
  };
}

async function versionOf(text: string, removed: boolean): Promise<Version> {
  const plain = numberLines(text);
  // The whole file is masked, since an excerpt may start in the middle of a private key.
  const masked = await maskSecrets(plain.text);
  return { plain, masked: masked.count > 0 ? numberLines(masked.text) : plain, removed };
}

async function findIn(
  { plain, masked, removed }: Version,
  readings: Quote["readings"],
  cited: readonly LineRange[],
  quote: string,
): Promise<QuoteResult | undefined> {
  const match =
    locate(quote.includes(MASK) ? masked : plain, readings, cited) ??
    (masked === plain ? undefined : locate(plain, readings, cited));
  if (!match) return undefined;

  const place = placeOf(match, cited, plain.lineCount);
  const shown =
    place.find(({ first, last }) => first <= match.first && match.first <= last) ?? match;
  const range = { first: shown.first, last: Math.max(shown.last, match.last) };
  return {
    status: match.exact ? "exact" : "moved",
    lines: formatLines(place),
    excerpt: excerptOf(masked, range, range.first === match.first ? match.column : 0),
    ...(removed && { removed }),
    ...(masked !== plain && (await showsSecret(quote, match, plain, masked)) && { quote: MASK }),
  };
}

/** Right lines stay as cited, unless they are too many to show or run past the end. */
function placeOf(match: Match, cited: readonly LineRange[], lineCount: number) {
  const isUseful = ({ first, last }: LineRange) =>
    first >= 1 && last <= lineCount && last - first < MOST_EXCERPT_LINES;
  return match.exact && cited.every(isUseful) ? cited : [match];
}

/** A line from the middle of a private key is known for a secret only within its file. */
async function showsSecret(quote: string, match: Match, plain: NumberedText, masked: NumberedText) {
  const linesOf = (file: NumberedText) =>
    file.text.slice(file.startOf(match.first), file.startOf(match.last + 1));
  if (linesOf(plain) === linesOf(masked)) return false;

  const { readings, hunk } = readQuote((await maskSecrets(quote)).text);
  return !locate(masked, [...readings, ...(hunk?.after ?? [])], [match]);
}

function notFound(
  { masked, removed }: Version,
  cited: readonly LineRange[],
  { slight }: Quote,
  quote: string,
): QuoteResult {
  const { lineCount } = masked;
  const startsInFile = ({ first }: LineRange) => first >= 1 && first <= lineCount;
  const shown = cited.find(startsInFile);
  const context = { ...(shown && { excerpt: excerptOf(masked, shown) }) };
  if (!slight) return { status: "misquoted", ...context, note: "The quote is not in this file." };

  // Many tools show the last line end as one more, empty line.
  if (!cited.every((range) => startsInFile(range) && range.last <= lineCount + 1)) {
    const length = lineCount === 1 ? "1 line" : `${lineCount} lines`;
    return { status: "missing", note: `The file has ${length}.` };
  }
  const note = quote.trim() ? "The quote is too slight to tell anything." : "There is no quote.";
  return { status: "unquoted", ...context, ...(removed && { removed }), note };
}
