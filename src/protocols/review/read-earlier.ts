import { z } from "zod";
import { branchOf } from "../../evidence/change/revisions.ts";
import { areLinesKept, isFooting } from "../../findings/quoted-lines.ts";
import { addendaOf, readAddenda } from "../../hearing/addenda.ts";
import { Case } from "../../hearing/case.ts";
import {
  findRun,
  listRunIds,
  loadJson,
  placeOf,
  type RunPlace,
  storeFolder,
} from "../../hearing/store.ts";
import { TribunalError } from "../../system/error.ts";
import type { ReviewRequest } from "./declaration.ts";
import { dismissed, goesOn } from "./earlier.ts";
import { type Finding, ReviewVerdict } from "./verdict.ts";

/** A finished review. Its findings carry what the user has dismissed, here or further up its line. */
export interface StoredReview {
  verdict: ReviewVerdict;
  findings: Finding[];
  /** Absent if only the verdict was kept. */
  case?: Case;
}

const Head = z.object({
  protocol: z.string(),
  record: z.object({ project: z.string(), openedAt: z.string(), branch: z.string().nullish() }),
});

/** A hint is not worth reading a whole store for. */
const MOST_FOR_HINT = 200;

/** The review that `--since` names. */
export async function earlierOf({ since, cwd, env }: ReviewRequest) {
  if (since === undefined) return undefined;
  const store = storeFolder(env);
  if (since.toLowerCase() !== "last") return readReview(store, since);
  const branch = await branchOf(cwd, "HEAD");
  const run = latestReview(store, cwd, branch);
  if (run) return readReview(store, run);
  throw new TribunalError(
    "usage",
    `There is no finished review of this project${branch ? ` on ${branch}` : ""}.`,
    "Leave out --since, or name a run from `tribunal runs --here`.",
  );
}

export function sinceHint({ cwd, env }: ReviewRequest, branch: string | undefined): string[] {
  const run =
    branch && unlessDamaged(() => latestReview(storeFolder(env), cwd, branch, MOST_FOR_HINT));
  const gain = "keeps its findings and your dismissals, and reads only what is new";
  return run ? [`Run ${run} reviewed this branch before. \`--since last\` ${gain}.`] : [];
}

/** The latest finished review of a project on a branch, among the `most` newest runs. */
function latestReview(store: string, project: string, branch?: string, most = Infinity) {
  let latest: { run: string; openedAt: string } | undefined;
  const secondOf = (run: string) => run.slice(0, run.lastIndexOf("-"));
  for (const run of listRunIds(store).slice(0, most)) {
    // Ids sort by their second, and no more finely.
    if (latest && secondOf(run) !== secondOf(latest.run)) break;
    const head = unlessDamaged(() => loadJson(placeOf(store, run).folder, "verdict.json", Head));
    if (head?.protocol !== "review") continue;
    const { record } = head;
    const isHere = record.project === project && (record.branch ?? undefined) === branch;
    if (isHere && record.openedAt > (latest?.openedAt ?? "")) latest = { run, ...record };
  }
  return latest?.run;
}

function unlessDamaged<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof TribunalError) return undefined;
    throw error;
  }
}

function readReview(store: string, id: string): StoredReview {
  const place = findRun(store, id);
  const { run, folder } = place;
  const head = loadJson(folder, "verdict.json", Head);
  if (!head) {
    const next = `Finish it with \`tribunal resume ${run}\`, or leave out --since.`;
    throw new TribunalError("usage", `Run ${run} has no verdict yet.`, next);
  }
  const verdict = head.protocol === "review" && loadJson(folder, "verdict.json", ReviewVerdict);
  if (!verdict) {
    const problem = `Run ${run} is a ${head.protocol}, and --since takes a review.`;
    throw new TribunalError("usage", problem, "Find one with `tribunal runs --here`.");
  }
  const findings = findingsOf(place, verdict);
  return { verdict, findings, case: loadJson(folder, "case.json", Case) };
}

/** The findings that go on, each with the latest dismissal in its line of runs. */
export function findingsOf(place: RunPlace, verdict: ReviewVerdict): Finding[] {
  const said = dismissalsIn(place, verdict);
  const findings = verdict.claims.map((finding) => byAmendment(finding, verdict));
  return findings.filter(goesOn).map((finding) => {
    const latest = said.findLast(({ then }) => then.id === finding.id);
    if (!latest || latest.dismissal.at <= (finding.dismissal?.at ?? "")) return finding;
    const { citations } = latest.then;
    const holds =
      latest.run === place.run ||
      (citations.some(isFooting) && areLinesKept(citations, finding.citations));
    return { ...finding, dismissal: { ...latest.dismissal, ...(!holds && { lapsed: true }) } };
  });
}

/** What fell on the user's word alone goes on as their dismissal, and so lapses with its lines. */
function byAmendment(finding: Finding, { amended }: ReviewVerdict): Finding {
  const { id, old, moves } = finding;
  if (goesOn(finding) || old || !amended?.onUsersWord.includes(id)) return finding;
  const cause = amended.amendments.findLast(({ round }) => moves.some((m) => m.round === round));
  if (!cause) return finding;
  const before = amended.claims.find((shift) => shift.id === id)?.from;
  const whenOpen = {
    standing: before === "confirmed" ? "confirmed" : "contested",
    why: "It was given up on your word in an amendment, which was about other code.",
  } as const;
  const { text: because, at, byAgent } = cause;
  return dismissed({ ...finding, whenOpen }, { because, at, byAgent });
}

/** Oldest first. The line is followed as far as its runs are still in the store. */
function dismissalsIn({ store, run: last }: RunPlace, newest: ReviewVerdict) {
  const said = [];
  const seen = new Set<string>();
  let [run, verdict]: [string, ReviewVerdict | undefined] = [last, newest];
  while (verdict && !seen.has(run)) {
    seen.add(run);
    const addenda = addendaOf(readAddenda(placeOf(store, run).folder), "dismissal");
    for (const { claim, because, at, byAgent } of addenda) {
      const then = verdict.claims.find(({ id }) => id === claim);
      if (then) said.push({ run, then, dismissal: { because, at, byAgent } });
    }
    run = verdict.parent ?? run;
    verdict = unlessDamaged(() =>
      loadJson(placeOf(store, run).folder, "verdict.json", ReviewVerdict),
    );
  }
  return said.sort((a, b) => a.dismissal.at.localeCompare(b.dismissal.at));
}
