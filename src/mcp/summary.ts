import { sum } from "../hearing/budget.ts";
import type { Verdict } from "../protocols/catalog.ts";
import { markOf, plainText } from "../report/blocks.ts";
import { findingOf, placeOf } from "../report/citation-text.ts";
import { inert, oneLine } from "../report/inert.ts";
import { costText } from "../report/phrases.ts";
import { recordSection, subjectOf } from "../report/record.ts";
import type { Block } from "../report/view.ts";
import { viewOf } from "../runs/view-of.ts";
import { uriOf } from "./resources.ts";

/** In characters. A result goes into the agent's context, whatever the seats wrote. */
const room = { answer: 2500, sections: 4000, line: 400 };
const MOST_LISTED = 6;

/** A verdict in a few thousand characters. It says wherever it leaves something to the report. */
export async function verdictSummary(verdict: Verdict) {
  const { run, protocol, state, outcome, calls, deviations, record } = verdict;
  const {
    headline,
    basis,
    warnings,
    lead,
    digest = [],
    scope,
    sections,
    next = [],
    revisions,
  } = await viewOf(verdict);
  const { title: recordTitle } = recordSection(verdict);
  const findings = sections
    .filter(({ title }) => title !== recordTitle)
    .map(({ title, blocks }) => ({ title, points: blocks.flatMap(pointsOf) }));
  // The text that a run improved is passed on as it is, so nothing is added to it.
  const told = revisions ? lead : [...lead, ...digest];
  return {
    run,
    protocol,
    state,
    outcome,
    headline: clipLine(headline),
    basis: clipLine(basis),
    warnings: shortList(warnings),
    answer: answerOf([...told.flatMap(pointsOf), ...(scope ? [scope] : [])]),
    ...(next.length > 0 && { commands: shortList(next.map((step) => step.join(": "))) }),
    sections: shareRoom(findings),
    deviations: shortList(deviations.map(({ message }) => message)),
    ...(record.notes.length > 0 && { notes: shortList(record.notes) }),
    project: clipLine(subjectOf(record)),
    calls,
    cost: costText(record.cost),
    report: uriOf(run, "report"),
  };
}

/** The longest parts give way, so that one side of a fork cannot crowd out the other. */
function answerOf(parts: readonly string[]): string {
  const sizeAt = (most: number) => sum(parts.map(({ length }) => Math.min(length, most)));
  let most = room.answer;
  while (most > room.line && sizeAt(most) > room.answer) most -= 50;
  return clip(parts.map((part) => clip(part, most)).join("\n"), room.answer + room.line);
}

/** Sections take a point each in turn, so that a long agreement cannot crowd out the dissent. */
function shareRoom(sections: readonly { title: string; points: string[] }[]) {
  let left = room.sections;
  let depth = 0;
  while (sections.some(({ points }) => points.length > depth)) {
    for (const { points } of sections) left -= clipLine(points[depth] ?? "").length;
    if (left < 0 && depth > 0) break;
    depth++;
  }
  return sections.map(({ title, points }) => ({
    title: clipLine(title),
    points: points.slice(0, depth).map(clipLine),
    ...(points.length > depth && { more: points.length - depth }),
  }));
}

function pointsOf(block: Block): string[] {
  switch (block.kind) {
    case "claim": {
      const places = block.blocks.flatMap((part) =>
        part.kind === "citation" ? pointsOf(part) : [],
      );
      const evidence = places.length > 0 ? ` [${places.join("; ")}]` : "";
      const { id, heading = [], byline, text, notes = [], command } = block;
      const about = [...heading, ...byline].join(", ");
      const said = [text, ...notes, command].filter(Boolean).join(" ");
      return [`${id}${about && ` (${about})`}: ${said}${evidence}`];
    }
    case "citation":
      return [`${placeOf(block.citation)}, ${findingOf(block.citation)}`];
    case "quote":
      return [block.by ? `${block.by}: ${block.text}` : block.text];
    case "prose":
      return [plainText(block.spans)];
    case "outline":
      return block.items.map(
        (item, at) => markOf(block.start, at) + item.flatMap(pointsOf).join(" "),
      );
    case "heading":
      return [`${block.text}:`];
    case "list":
      return block.items;
    case "facts":
      return block.rows.map(([label, value]) => `${label}: ${value}`);
    case "table":
      return [block.columns, ...block.rows].map((cells) => cells.join(" | "));
    case "timeline":
      return block.entries.map(({ when, blocks }) => [when, ...blocks.flatMap(pointsOf)].join(" "));
    default:
      return [block.text];
  }
}

export function shortList(lines: readonly string[]): string[] {
  const more = lines.length - MOST_LISTED;
  return [...lines.slice(0, MOST_LISTED).map(clipLine), ...(more > 0 ? [`${more} more`] : [])];
}

export const clipLine = (text: string) => clip(oneLine(text), room.line);

export function clip(text: string, most: number): string {
  const safe = inert(text);
  if (safe.length <= most) return safe;
  // Half of a surrogate pair is no valid text, and model APIs refuse it.
  return `${safe.slice(0, most).replace(/\p{Cs}$/u, "")} [cut]`;
}
