import { resolve } from "node:path";
import type { Brief } from "../../brief/brief.ts";
import { renderBrief } from "../../brief/render.ts";
import { DIFF_FILE, type ReviewedChange } from "../../evidence/change/change.ts";
import type { Comparison } from "../../evidence/change/comparison.ts";
import type { Interdiff, ReadChange } from "../../evidence/change/interdiff.ts";
import { gistOf } from "../../findings/quoted-lines.ts";
import { excerptOf } from "../../report/citation-text.ts";
import { TribunalError } from "../../system/error.ts";
import type { ReviewRequest } from "./declaration.ts";
import { type Earlier, numbersUsed } from "./earlier.ts";
import type { StoredReview } from "./read-earlier.ts";

/** Today's review, as it would be without `--since`. */
interface Today {
  change: ReviewedChange;
  brief: Brief;
  /** The project's rules, by their names in the snapshot. */
  ruleFiles: Readonly<Record<string, string>>;
  news?: Interdiff;
}

/** Nothing, if the earlier run did not store its diff and who had read it. */
export async function compareWith(
  { verdict, case: kase }: StoredReview,
  today: ReadChange,
  readBase: Comparison["readBase"],
): Promise<Interdiff | undefined> {
  const diff = kase?.snapshot.extras[DIFF_FILE];
  if (!diff || !verdict.coverage) return undefined;
  const { interdiff } = await import("../../evidence/change/interdiff.ts");
  return interdiff({ diff, files: verdict.change.files }, today, readBase);
}

/** Settles how much is read again, and what is taken over. */
export function planSince(stored: StoredReview, request: ReviewRequest, today: Today): Earlier {
  const { verdict, findings } = stored;
  const { run, coverage, change } = verdict;
  const { news } = today;
  refuseStranger(stored, request.cwd, today);
  const why = news ? whyAll(stored, request, today) : "did not store enough to be compared";
  const reviewed = why ? "all" : news?.diff ? "changes" : "nothing";

  const cited = findings.flatMap(({ citations }) => citations.flatMap(excerptOf));
  const quoted = new Set(cited.map(({ text }) => gistOf(text)));
  const lost = [...(news?.lost ?? [])]
    .map(([path, lines]) => [path, lines.filter((line) => quoted.has(gistOf(line)))] as const)
    .filter(([, lines]) => lines.length > 0);
  const failed = verdict.ownChecks.filter(({ passed }) => !passed).map(({ name }) => name);
  return {
    run,
    reviewed,
    why: why && `Run ${run} ${why}, so this review is of the whole change.`,
    files: news && [...news.lost.keys()],
    owedChecks: [...(verdict.since?.owedChecks ?? []), ...failed],
    used: numbersUsed(verdict),
    coverage: why ? undefined : coverage,
    findings: findings.map((finding) => ({ firstRun: run, ...finding })),
    hasNewBase: change.base !== today.change.base,
    lost: Object.fromEntries(lost),
    renames: renamesOf(change, today.change),
  };
}

export function notesOnSince({ run, why, hasNewBase }: Earlier): string[] {
  if (why) return [why];
  const moved = `The base has moved since run ${run}. No seat was asked to read what it gained.`;
  return hasNewBase ? [moved] : [];
}

/** A clone or a worktree has another path, and the same files. */
function refuseStranger(
  { verdict: { run, record, change } }: StoredReview,
  project: string,
  today: Today,
): void {
  const paths = new Set(today.change.files.map(({ path }) => path));
  if (record.project === project || change.files.some(({ path }) => paths.has(path))) return;
  const problem = `Run ${run} reviewed another change, in ${record.project}.`;
  throw new TribunalError("usage", problem, "Find this project's with `tribunal runs --here`.");
}

/** Why what the earlier seats read cannot count for today's review. */
function whyAll(
  { verdict, case: kase }: StoredReview,
  request: ReviewRequest,
  today: Today,
): string | undefined {
  const { coverage, change, brief } = verdict;
  const { extras = {}, files = [] } = kase?.snapshot ?? {};
  const differ = (a: string, b = "") => gistOf(a) !== gistOf(b);
  if (coverage === "none") return "was not shown to have read the change";
  if (coverage === "one-family" && !request.allowSameFamily) return "was read by one family alone";
  if (differ(renderBrief(today.brief), renderBrief(brief))) return "had another brief";
  if (today.change.lenses?.some((lens) => !change.lenses?.includes(lens)))
    return "had other lenses";
  if (Object.entries(today.ruleFiles).some(([name, text]) => differ(text, extras[name]))) {
    return "had other rules";
  }
  const named = (request.files ?? []).map((path) => resolve(request.cwd, path));
  return named.some((path) => !files.includes(path)) ? "was given other files" : undefined;
}

/** A file that the change adds has no old name in git's eyes, but its content tells. */
function renamesOf(then: ReviewedChange, now: ReviewedChange): Earlier["renames"] {
  const listed = new Set(now.files.map(({ path }) => path));
  const left = then.files.filter(({ path }) => !listed.has(path));
  const pairs = now.files.flatMap(({ path, before, status, blobs }) => {
    const twin = left.find((old) => old.blobs?.after && old.blobs.after === blobs?.after);
    const from = status === "added" ? twin?.path : before;
    return from === undefined || listed.has(from) ? [] : [[from, path]];
  });
  return Object.fromEntries(pairs);
}
