import type { CheckedCitation, Citation } from "../../ledger/citation.ts";
import { maskSecrets } from "../secrets.ts";
import type { Source } from "../source.ts";
import { cannotRead, LEAVES_PROJECT, openFile, type QuoteResult } from "./check-file.ts";
import { formatLines, parseLines } from "./line-ranges.ts";
import { resolvePath, type UnknownPath } from "./resolve-path.ts";

/** A citation, the files that its path fits, and what they have said so far. */
interface Inquiry {
  citation: Citation;
  paths: readonly string[];
  findings: QuoteResult[];
}

const OPEN_FILES = 8;

/** A name that fits more files than this is ambiguous without a look at them. */
const MOST_CANDIDATES = 200;

/** Checks each citation against the source. Results are in the same order, with secrets masked. */
export async function verifyCitations(
  source: Source,
  citations: readonly Citation[],
): Promise<CheckedCitation[]> {
  const inquiries: Inquiry[] = [];
  for (const citation of citations) inquiries.push(await inquire(source, citation));

  // File by file, so that each is read once and only a few are in memory.
  const files = groupByFile(inquiries).entries();
  const work = async () => {
    for (const [path, waiting] of files) await consult(source, path, waiting);
  };
  await Promise.all(Array.from({ length: OPEN_FILES }, work));

  const checked: CheckedCitation[] = [];
  for (const inquiry of inquiries) checked.push(await conclude(inquiry));
  return checked;
}

async function inquire(source: Source, citation: Citation): Promise<Inquiry> {
  const resolution = resolvePath(source, citation.path);
  if (resolution.kind === "found") return { citation, paths: resolution.paths, findings: [] };

  // An outside source cannot be checked, which does not make it a misquote.
  if (/^https?:\/\//i.test(citation.path.trim())) {
    return { citation, paths: [], findings: [cannotRead("it is on the web")] };
  }
  const finding = resolution.kind === "unknown" ? explain(source, resolution) : LEAVES_PROJECT;
  return { citation, paths: [], findings: [await finding] };
}

async function explain(source: Source, { path, link }: UnknownPath): Promise<QuoteResult> {
  if (link && (await source.read(link)).kind === "out-of-bounds") return LEAVES_PROJECT;
  const why = await source.leftOut?.(path);
  return why ? cannotRead(why) : { status: "missing", note: "There is no such file." };
}

function groupByFile(inquiries: readonly Inquiry[]): Map<string, Inquiry[]> {
  const files = new Map<string, Inquiry[]>();
  for (const inquiry of inquiries) {
    const { paths, citation } = inquiry;
    if (paths.length > (citation.quote.trim() ? MOST_CANDIDATES : 1)) continue;
    for (const path of paths) {
      const waiting = files.get(path);
      if (waiting) waiting.push(inquiry);
      else files.set(path, [inquiry]);
    }
  }
  return files;
}

async function consult(source: Source, path: string, inquiries: readonly Inquiry[]) {
  const check = await openFile(source, path);
  for (const { citation, findings } of inquiries) {
    const finding = await check(citation);
    // Two of a kind are enough to know that it does not decide.
    const alike = findings.filter(({ status }) => status === finding.status);
    if (alike.length < 2) findings.push({ path, ...finding });
  }
}

async function conclude({ citation, paths, findings }: Inquiry): Promise<CheckedCitation> {
  const finding = (paths.length > 1 ? undefined : findings[0]) ?? chooseFile(paths, findings);
  const citedLines = formatLines(parseLines(citation.lines));
  const {
    path = citation.path,
    lines = citedLines,
    quote = citation.quote,
    status,
    ...rest
  } = finding;
  const corrected = path !== citation.path || lines !== citedLines;
  return {
    path,
    lines,
    status,
    quote: (await maskSecrets(quote)).text,
    ...(corrected && { cited: { path: citation.path, lines: citation.lines } }),
    ...rest,
  };
}

/** Of several files, the quote decides for the only one that has it, or has it at those lines. */
function chooseFile(paths: readonly string[], findings: readonly QuoteResult[]): QuoteResult {
  const withStatus = (wanted: string) => findings.filter(({ status }) => status === wanted);
  const exact = withStatus("exact");
  const [best, rival] = exact.length > 0 ? exact : withStatus("moved");
  if (best && !rival) return best;

  const names = `${paths.slice(0, 3).join(", ")}${paths.length > 3 ? ", …" : ""}`;
  const files = `${paths.length} files that the path fits: ${names}`;
  return findings.length > 0 && findings.every(({ status }) => status === "misquoted")
    ? { status: "misquoted", note: `The quote is in none of the ${files}` }
    : { status: "ambiguous", note: `No quote decides between the ${files}` };
}
