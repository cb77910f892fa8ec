import type { Finding } from "../protocols/review/verdict.ts";
import { placeOf } from "../report/citation-text.ts";
import { commentLine } from "../report/comment-text.ts";
import { codeSpan } from "../report/markdown.ts";
import { count, listOf } from "../report/phrases.ts";
import { explanation, MOST_BODY_CHARACTERS, paragraphs, worthOf } from "./comment.ts";
import { isSerious, type State, SUMMARY_MARKER } from "./marker.ts";
import type { MarkedThread, Reviewed } from "./match.ts";

export interface Tally {
  /** The state of each finding, and of each earlier comment that is closed. */
  states: readonly State[];
  /** Findings that stand, and have no comment. */
  outside: readonly Finding[];
  /** Earlier comments that this review neither repeats nor shows to be fixed. */
  unanswered: readonly MarkedThread[];
  isPart?: boolean;
}

const MOST_NOTES = 8;

export function summaryOf(
  { verdict, headline, commit }: Reviewed,
  { states, outside, unanswered, isPart }: Tally,
) {
  const { change, reason, warnings, ownChecks, summaries, run } = verdict;
  const counted = (["open", "fixed", "looks-fixed", "dismissed"] as const).flatMap((state) => {
    const { length } = states.filter((one) => one === state);
    return length > 0 ? `${length} ${state === "looks-fixed" ? "seemingly fixed" : state}` : [];
  });
  const notes = [
    ...warnings,
    // Not its command, which may hold what only its user should read.
    ...ownChecks.map(({ name, passed }) => `The check "${name}" ${passed ? "passed" : "failed"}.`),
  ];
  const missed = `Not found again, though the code is unchanged: ${count(unanswered.length, "earlier comment")}.`;
  const links = unanswered.slice(0, MOST_NOTES).map(({ url }) => ` <${url}>`);
  const gaps = [
    isPart && commentLine(`Only part of this pull request was reviewed: ${change.description}.`),
    unanswered.length > 0 && missed + links.join(""),
  ];
  // The heading is read as the word on the whole pull request.
  const isInDoubt =
    verdict.outcome === "ship" && (isPart || unanswered.some(({ marker }) => isSerious(marker)));
  const head = paragraphs(
    SUMMARY_MARKER,
    `### Tribunal: ${isInDoubt ? "Your call." : commentLine(headline)}`,
    ...gaps,
    commentLine(`${reason} ${counted.length > 0 ? `Findings: ${listOf(counted)}.` : ""}`),
    notes
      .slice(0, MOST_NOTES)
      .map((note) => `- ${commentLine(note, 500)}`)
      .join("\n"),
  );

  const shown = change.files.filter(({ omitted }) => !omitted).length;
  const read = `${shown < change.files.length ? `${shown} of ` : ""}${count(change.files.length, "file")}`;
  const what = change.pullRequest ? read : `${change.description} (${read})`;
  const by = summaries.length > 0 ? ` by ${listOf(summaries.map(({ seat }) => seat))}` : "";
  const foot = `<sub>${commentLine(`Review of ${what} at ${commit.slice(0, 7)}${by}. Run ${run}.`)}</sub>`;
  const room = MOST_BODY_CHARACTERS - head.length - foot.length;
  return paragraphs(head, ...listed(outside, room), foot);
}

/** Each gets a line before any gets its proof, and the most severe come first. */
function listed(findings: readonly Finding[], room: number): string[] {
  if (findings.length === 0) return [];
  const fitting = (text: string) => {
    room -= text.length + 2;
    return room >= 0 ? text : "";
  };
  const lines = findings.map((finding) => {
    const { id, claim, place } = finding;
    const where = place ? ` at ${codeSpan(placeOf(place))}` : "";
    return fitting(`**${worthOf(finding)}** (${id})${where}: ${commentLine(claim, 400)}`);
  });
  const cut = lines.filter((line) => !line).length;
  return [
    "#### Findings with no comment on their line",
    ...findings.flatMap((finding, at) => [lines[at] ?? "", fitting(explanation(finding))]),
    cut > 0 ? `And ${cut} more, which \`tribunal show\` lists.` : "",
  ];
}
