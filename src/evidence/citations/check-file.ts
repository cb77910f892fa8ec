import type { CheckedCitation, Citation } from "../../ledger/citation.ts";
import { hasMask, MASK, MASKS } from "../secrets/mask.ts";
import { asQuoted } from "../secrets/quoted.ts";
import { maskSecrets } from "../secrets.ts";
import type { Source } from "../source.ts";
import { textOf } from "../source-file.ts";
import { excerptOf, MOST_EXCERPT_LINES } from "./excerpt.ts";
import { formatLines, type LineRange, parseLines } from "./line-ranges.ts";
import { locate, type Match } from "./locate.ts";
import { nearestTo } from "./nearest.ts";
import { cellsAsCode } from "./notebook.ts";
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
  /** The texts in which a quote is looked for, all with the same line numbers. */
  searched: NumberedText[];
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
      .then((text) => (text === undefined ? undefined : versionOf(source, path, text, true)));
    return earlier;
  };
  const now =
    file.kind === "text" ? await versionOf(source, path, file.text, false) : await before();
  if (!now) return async () => ({ status: "missing", note: "The file was deleted." });

  const check = async (citation: Citation): Promise<QuoteResult> => {
    const cited = parseLines(citation.lines);
    // Each run has masks of its own, so outside its snapshot one mask is as good as another.
    const isOfRun = !source.isMasked && hasMask(citation.quote);
    const quote = readQuote(isOfRun ? citation.quote.replace(MASKS, MASK) : citation.quote);
    const find = (version: Version | undefined, readings: Quote["readings"]) =>
      version &&
      findIn(isOfRun ? asInRun(version, citation.quote) : version, readings, cited, citation.quote);

    let found = await find(now, quote.readings);
    if (!found && quote.hunk) {
      // Removed lines can be checked only where the earlier file is known.
      const old = await before();
      if (!old || (await find(old, quote.hunk.before))) found = await find(now, quote.hunk.after);
    }
    if (!found && quote.readings.length > 0) found = await find(await before(), quote.readings);
    return found ?? notFound(now, cited, quote, citation.quote);
  };

  // A seat's own tools may show as a NUL or a Latin-1 letter what the file's text has as U+FFFD.
  return async (citation) => {
    const result = await check(citation);
    if (result.status !== "misquoted" || !now.plain.text.includes("\uFFFD")) return result;
    const again = await check({ ...citation, quote: asUndecoded(citation.quote) });
    return again.status === "exact" || again.status === "moved" ? again : result;
  };
}

function asUndecoded(quote: string): string {
  const isLatin1 = Buffer.from(quote, "latin1").toString("latin1") === quote;
  return textOf(Buffer.from(quote, isLatin1 ? "latin1" : "utf8"));
}

async function versionOf(
  source: Source,
  path: string,
  text: string,
  removed: boolean,
): Promise<Version> {
  const plain = numberLines(text);
  // The whole file is masked, since an excerpt may start in the middle of a private key.
  const secrets = source.isMasked ? undefined : await maskSecrets(plain.text, path);
  const masked = secrets?.count ? numberLines(secrets.text) : plain;
  const texts = [...new Set([plain, masked])];
  const cells = path.endsWith(".ipynb") ? texts.map(cellsAsCode) : [];
  return { plain, masked, removed, searched: [...texts, ...cells] };
}

function asInRun({ masked, removed }: Version, quote: string): Version {
  const [alike, hidden] = [masked.text.replace(MASKS, MASK), asQuoted(masked.text, quote)];
  const shown = numberLines(hidden);
  return { plain: shown, masked: shown, removed, searched: [numberLines(alike), shown] };
}

async function findIn(
  { plain, masked, removed, searched }: Version,
  readings: Quote["readings"],
  cited: readonly LineRange[],
  quote: string,
): Promise<QuoteResult | undefined> {
  let match: Match | undefined;
  for (const text of searched) match ??= locate(text, readings, cited);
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
  if (!slight) return { status: "misquoted", ...context, ...nearMiss(masked, quote, shown) };

  // Many tools show the last line end as one more, empty line.
  if (!cited.every((range) => startsInFile(range) && range.last <= lineCount + 1)) {
    const length = lineCount === 1 ? "1 line" : `${lineCount} lines`;
    return { status: "missing", note: `The file has ${length}.` };
  }
  const note = quote.trim() ? "The quote is too slight to tell anything." : "There is no quote.";
  return { status: "unquoted", ...context, ...(removed && { removed }), note };
}

function nearMiss(file: NumberedText, quote: string, cited: LineRange | undefined) {
  const note = "The file holds no such code.";
  const miss = nearestTo(file, quote, cited?.first);
  if (!miss) return { note };

  const nearest = excerptOf(file, miss);
  const real = miss.differs && nearest.lines[miss.differs - nearest.firstLine]?.trim();
  return { nearest, note: real ? `${note} Line ${miss.differs} differs: ${real}` : note };
}
