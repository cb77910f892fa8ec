import { resolve } from "node:path";
import type { Brief } from "../../brief/brief.ts";
import {
  type ChangedFile,
  COMMITS_FILE,
  DIFF_FILE,
  Omission,
} from "../../evidence/change/change.ts";
import { targetOf } from "../../evidence/change/naming-again.ts";
import { isCheckedOut, readChange } from "../../evidence/change/read-change.ts";
import { branchAhead } from "../../evidence/change/revisions.ts";
import { findSubject, type Subject } from "../../evidence/change/subject.ts";
import { repositoryRoot } from "../../evidence/repository-root.ts";
import { readBrief } from "../../options/read-brief.ts";
import { TribunalError } from "../../system/error.ts";
import { shellWord } from "../../system/shell-word.ts";
import type { Machine, Preparation } from "../declaration.ts";
import type { ReviewRequest } from "./declaration.ts";
import { guidanceOf } from "./guidance.ts";
import { earlierOf, sinceHint } from "./read-earlier.ts";
import { NEWS_FILE } from "./reading.ts";
import type { ReviewRules } from "./review.ts";
import { namingOf, patternFrom, refuseMisplaced, refuseMistyped, selectionOf } from "./scope.ts";
import { compareWith, notesOnSince, planSince } from "./since.ts";

type Given = ReviewRequest["given"];

/** With the branch that it is for, where no flag names that. */
type Aimed = Subject & { target?: string };

const MOST_LISTED = 10;
const USUAL_QUESTION = "Is this change safe to merge?";

const LABELS: Record<Omission, string> = {
  excluded: "left out by --path or exclude",
  lockfile: "lockfile",
  generated: "marked as generated",
  binary: "binary",
  secret: "holds secrets",
  encrypted: "encrypted by git, and perhaps only touched",
  record: "script in a run's record",
  "too-large": "too large",
  unreadable: "not readable as UTF-8 text",
  "not-in-patch": "content not in the patch",
  submodule: "submodule, not reviewed",
};

/** Like `git diff`, a review from a subfolder is of the whole repository, unless `cwd` narrows it. */
export async function locate(given: Given): Promise<Given> {
  if (given.cwd !== undefined) return given;
  const cwd = await repositoryRoot(".");
  const files = (paths?: readonly string[]) => paths?.map((p) => (p === "-" ? p : resolve(p)));
  const patterns = (typed?: readonly string[]) => typed?.map((p) => patternFrom(cwd, ".", p));
  return {
    ...given,
    cwd,
    files: files(given.files),
    include: files(given.include),
    paths: patterns(given.paths),
    exclude: patterns(given.exclude),
  };
}

export async function prepare(
  request: ReviewRequest,
  machine: Machine,
): Promise<Preparation<ReviewRules>> {
  await refuseMisplaced(request);
  const stored = await earlierOf(request);
  const { naming, notes } = await namingOf(request, machine, stored);
  const subject: Aimed = await (request.pr
    ? pullSubject(request, request.pr)
    : findSubject(request.cwd, naming));
  const { change, facts } = subject;
  const { diff, files, consulted } = await readChange(
    request.cwd,
    change,
    async (readBase) => {
      const selection = await selectionOf(request, machine, readBase);
      notes.push(...selection.notes);
      return selection;
    },
    async (base, files, diff) => ({
      ...(await guidanceOf(request, machine, base, files, stored?.verdict.change.lenses)),
      news: stored && (await compareWith(stored, { diff, files }, base.readBase)),
    }),
  );
  if (!consulted || files.length === 0) throw await nothingChanged(request.cwd, subject, notes);
  refuseMistyped(request, files);
  if (!diff) throw nothingShown(files);

  const messages = facts.messages?.join("\n\n");
  const renames = files.flatMap(({ path, before }): [string, string][] =>
    before === undefined ? [] : [[path, before]],
  );
  const brief = await briefOf(request, consulted.forBrief, stored?.verdict.brief);
  const target = subject.target ?? (await targetOf(request.cwd, naming));
  const hasChecks = Object.keys(request.checks ?? {}).length > 0;
  const isElsewhere = hasChecks && !(await isCheckedOut(request.cwd, change));
  const checked = isElsewhere && { checkedOut: false as const };
  const reviewed = { ...facts, ...consulted.forChange, ...checked, files };
  const { news, extras: ruleFiles } = consulted;
  const since = stored && planSince(stored, request, { change: reviewed, brief, ruleFiles, news });
  const partial = since?.reviewed === "changes" ? news?.diff : undefined;
  const isHeard = since?.reviewed !== "nothing";
  notes.push(...(since ? notesOnSince(since) : sinceHint(request, facts.branch)));
  return {
    brief,
    rules: { change: reviewed, target, since },
    parent: since?.run,
    checkout: facts,
    ...(isHeard
      ? { roles: { clerk: request.clerk } }
      : { seats: [], bench: { least: 0, most: 0 } }),
    snapshot: {
      change,
      renames,
      extras: {
        ...consulted.extras,
        [DIFF_FILE]: diff,
        ...(partial && { [NEWS_FILE]: partial }),
        ...(messages && { [COMMITS_FILE]: `${messages}\n` }),
      },
      forChat:
        (partial && since?.files) ||
        files.filter(({ omitted }) => !omitted).map(({ path }) => path),
      firstExtras: [partial ? NEWS_FILE : DIFF_FILE],
    },
    notes: [
      ...notes,
      ...subject.notes,
      ...notShown(files),
      ...(isHeard ? consulted.notes : []),
      ...consulted.checkNotes,
    ],
  };
}

/** A review with `--since` keeps each part of the earlier brief that the user does not give anew. */
async function briefOf(request: ReviewRequest, settled: Partial<ReviewRequest>, earlier?: Brief) {
  if (earlier && !request.briefFile && !request.brief) {
    const { language } = request.given;
    const context = request.given.context ? settled.context : undefined;
    const fallback = { ...earlier, context: context ? undefined : earlier.context };
    return readBrief({ ...request, context, language }, { fallback });
  }
  const fallback = { question: earlier?.question ?? USUAL_QUESTION };
  return readBrief({ ...request, ...settled }, { fallback });
}

async function pullSubject({ cwd, env, signal }: ReviewRequest, pr: number): Promise<Aimed> {
  const { pullToReview } = await import("../../github/pull-request.ts");
  const { base, pullRequest, ...rest } = await pullToReview({ project: cwd, pr, env, signal });
  const { change, facts } = await findSubject(cwd, { range: `${base}..HEAD` });
  return { change, facts: { ...facts, description: `pull request #${pr}`, pullRequest }, ...rest };
}

/** A sentence for each reason for which changed files are not in the diff. */
function notShown(files: readonly ChangedFile[]): string[] {
  return Omission.options.flatMap((reason) => {
    const paths = files.filter(({ omitted }) => omitted === reason).map(({ path }) => path);
    if (paths.length === 0) return [];
    const more = paths.length > MOST_LISTED ? `, and ${paths.length - MOST_LISTED} more` : "";
    const listed = paths.slice(0, MOST_LISTED).join(", ") + more;
    return `Changed, but not in the diff: ${listed} (${LABELS[reason]}).`;
  });
}

const WHEN_EMPTY = {
  uncommitted: ["there are no uncommitted changes", "For the last commit, pass --commit HEAD."],
  staged: ["no changes are staged", "Stage them with `git add`, or leave out --staged."],
  base: ["there are no changes since the base", "Name another with --base."],
  commits: ["no file differs between the two ends", "A range starts with the older commit."],
  patch: ["the patch changes nothing", "Check --patch."],
} as const;

/** An empty diff is no `ship`: a gate must not pass work that nobody looked at. */
async function nothingChanged(project: string, subject: Subject, notes: readonly string[]) {
  const { kind } = subject.change;
  const [cause, usual] = WHEN_EMPTY[kind];
  const base = kind === "uncommitted" ? await branchAhead(project) : undefined;
  const next = base
    ? `For the commits on this branch, run: tribunal review --base ${shellWord(base)}`
    : usual;
  const problem = [`Nothing to review: ${cause}.`, ...notes, ...subject.notes].join(" ");
  return new TribunalError("input", problem, next);
}

function nothingShown(files: readonly ChangedFile[]): TribunalError {
  const next = files.some(({ omitted }) => omitted === "excluded")
    ? "Check --path, --exclude and the config's exclude."
    : "Such files are never sent. Review them yourself.";
  return new TribunalError("input", ["Nothing to review.", ...notShown(files)].join(" "), next);
}
