import type { DiffFile } from "../github/diff.ts";
import type { Finding } from "../protocols/review/verdict.ts";
import { type Anchor, anchorOf } from "./anchor.ts";
import { closedComment, findingComment } from "./comment.ts";
import { isSerious, type State } from "./marker.ts";
import {
  type HeadLines,
  haveQuotesChanged,
  type MarkedThread,
  type Match,
  markerOf,
  matchThreads,
  type Reviewed,
  stateOf,
} from "./match.ts";
import { summaryOf } from "./summary.ts";

/** What a pull request lacks of a review. Once it is carried out, planning again adds nothing. */
export interface Plan {
  summary: string;
  /** New comments, each with the id of its finding. */
  comments: (Anchor & { finding: string; body: string })[];
  /** Earlier comments to rewrite, by GitHub's id. */
  updates: { comment: number; url: string; state: State; body: string }[];
  /** The ids of the findings that are told in the summary, as they are on no line of the diff. */
  inSummary: string[];
  /** The addresses of earlier serious comments that the review neither repeats nor shows fixed. */
  unanswered: string[];
}

export interface Found {
  threads: readonly MarkedThread[];
  diff: readonly DiffFile[];
  head: HeadLines;
  /** The review left out some of the pull request's commits. */
  isPart?: boolean;
}

export function planPost(reviewed: Reviewed, { threads, diff, head, isPart }: Found): Plan {
  const { verdict, commit, prefix, waived } = reviewed;
  const matches = matchThreads(reviewed, threads, head);
  const plan: Pick<Plan, "comments" | "updates"> = { comments: [], updates: [] };
  const outside: Finding[] = [];

  for (const finding of verdict.claims) {
    const match = matches.get(finding.id);
    if (match) plan.updates.push(...updateOf(finding, match, reviewed));
    if (match || stateOf(finding) !== "open") continue;
    const placed = anchorOf(finding, reviewed, diff);
    if (!placed) outside.push(finding);
    else {
      const body = findingComment(finding, markerOf(finding, reviewed), placed.suggested);
      plan.comments.push({ finding: finding.id, ...placed.anchor, body });
    }
  }

  // That no seat mentions a finding again does not fix it.
  const matched = new Set([...matches.values()].map(({ thread }) => thread));
  const unread = verdict.change.files.flatMap(({ path, omitted }) =>
    omitted ? prefix + path : [],
  );
  const states = verdict.claims.map(stateOf);
  const unanswered: MarkedThread[] = [];
  for (const thread of threads.filter((one) => !matched.has(one))) {
    const { id, url, marker } = thread;
    const hasChanged = !unread.includes(marker.path) && haveQuotesChanged(marker, head);
    const because = waived?.get(id);
    if (marker.state !== "open") states.push(marker.state);
    else if (!hasChanged && !because) unanswered.push(thread);
    else {
      const state = because ? "dismissed" : "looks-fixed";
      states.push(state);
      const body = closedComment(marker, state, commit, because);
      plan.updates.push({ comment: id, url, state, body });
    }
  }

  const summary = summaryOf(reviewed, { states, outside, unanswered, isPart });
  const serious = unanswered.filter(({ marker }) => isSerious(marker)).map(({ url }) => url);
  return { summary, ...plan, inSummary: outside.map(({ id }) => id), unanswered: serious };
}

/** New words alone are not worth an edit. An edit has no suggestion, as its lines may have moved. */
function updateOf(finding: Finding, { thread, isSame }: Match, reviewed: Reviewed) {
  const marker = markerOf(finding, reviewed);
  const { state, worth } = marker;
  const isTold =
    state === thread.marker.state && (state !== "open" || worth === thread.marker.worth);
  if (isSame && isTold) return [];
  const why = state === "dismissed" ? finding.dismissal?.because : finding.why;
  const body =
    state === "open"
      ? findingComment(finding, marker)
      : closedComment(marker, state, reviewed.commit, why);
  return [{ comment: thread.id, url: thread.url, state, body }];
}
