import { type CheckedCitation, hasFailed, hasPassed } from "../ledger/citation.ts";
import { markOf, plainText } from "./blocks.ts";
import { citedLines, findingOf, placeOf } from "./citation-text.ts";
import { toneOf } from "./gist.ts";
import { oneLine, withoutWorkflowCommands } from "./inert.ts";
import { count } from "./phrases.ts";
import {
  hang,
  narrow,
  pad,
  paint,
  type Screen,
  type Style,
  toneColours,
  widest,
  wrap,
} from "./terminal-style.ts";
import type { Block, ClaimBlock } from "./view.ts";

/** Blocks with an empty line between them, but none under a heading. */
export function drawBlocks(blocks: readonly Block[], screen: Screen): string[] {
  const isApart = (index: number) => index > 0 && blocks[index - 1]?.kind !== "heading";
  return blocks.flatMap((block, index) => [
    ...(isApart(index) || (index > 0 && block.kind === "heading") ? [""] : []),
    ...draw(block, screen),
  ]);
}

export function styled(text: string, style: Style, screen: Screen): string[] {
  return wrap(text, screen.columns).map((line) => paint(screen, style, line));
}

function draw(block: Block, screen: Screen): string[] {
  switch (block.kind) {
    case "text":
      return block.muted ? styled(block.text, "dim", screen) : wrap(block.text, screen.columns);
    case "prose":
      return wrap(plainText(block.spans), screen.columns);
    case "outline":
      return block.items.flatMap((item, index) => {
        const mark = markOf(block.start, index);
        const lines = item.flatMap((part) => draw(part, narrow(screen, mark.length)));
        return hang(mark, lines.length > 0 ? lines : [""]);
      });
    case "heading":
      return styled(block.text, "bold", screen);
    case "quote": {
      const inner = narrow(screen, 2);
      const by = block.by ? styled(`— ${block.by}`, "dim", inner) : [];
      return gutter("│", [...wrap(block.text, inner.columns), ...by], screen);
    }
    case "list":
      return block.items.flatMap((item, index) => {
        const mark = markOf(block.ordered ? 1 : undefined, index);
        return hang(mark, wrap(item, screen.columns - mark.length));
      });
    case "facts":
      return drawFacts(block.rows, screen);
    case "table":
      return drawTable(block.columns, block.rows, screen);
    case "code":
      return gutter("│", wrap(block.text.trimEnd(), screen.columns - 2), screen);
    case "citation":
      return drawCitation(block.citation, screen);
    case "timeline":
      return block.entries.flatMap(({ when, blocks }, index) => [
        ...(index > 0 ? gutter("│", [""], screen) : []),
        ...hang("● ", styled(when, "bold", narrow(screen, 2))),
        ...gutter("│", drawBlocks(blocks, narrow(screen, 2)), screen),
      ]);
    case "claim":
      return drawClaim(block, screen);
  }
}

function gutter(mark: string, lines: readonly string[], screen: Screen): string[] {
  return lines.map((line) => `${paint(screen, "dim", mark)} ${line}`.trimEnd());
}

function drawClaim(claim: ClaimBlock, screen: Screen): string[] {
  const { id, heading = [], text, notes = [], command, byline, blocks } = claim;
  const label = pad(`${oneLine(id)} `, 4);
  const inner = narrow(screen, label.length);
  const details = drawBlocks(blocks, inner);
  return hang(paint(screen, ["bold", toneColours[toneOf(claim)]], label), [
    ...(heading.length > 0 ? styled(heading.map(oneLine).join("  "), "bold", inner) : []),
    ...[text, ...notes].filter(Boolean).flatMap((words) => wrap(words, inner.columns)),
    // A command that is broken over two lines cannot be copied.
    ...(command ? [paint(screen, "cyan", oneLine(command))] : []),
    ...(byline.length > 0 ? styled(byline.join(" · "), "dim", inner) : []),
    ...(details.length > 0 ? ["", ...details] : []),
  ]);
}

function drawCitation(citation: CheckedCitation, screen: Screen): string[] {
  const [mark, colour] = hasPassed(citation)
    ? (["✓", "green"] as const)
    : hasFailed(citation)
      ? (["✗", "red"] as const)
      : (["?", "yellow"] as const);
  const inner = narrow(screen, 2);
  const { lines, more } = citedLines(citation);
  const digits = String(lines.at(-1)?.number ?? "").length;

  const code = lines.flatMap(({ number, text }) =>
    wrap(text, inner.columns - digits - 3).map((piece, index) => {
      const margin = `${String(index === 0 ? number : "").padStart(digits)} │`;
      return `${paint(screen, "dim", margin)} ${piece}`.trimEnd();
    }),
  );
  const claimed = hasFailed(citation) && citation.quote ? oneLine(citation.quote) : "";
  return hang(`${paint(screen, colour, mark)} `, [
    ...styled(`${placeOf(citation)} (${findingOf(citation)})`, colour, inner),
    ...(claimed ? wrap(`Quoted: ${claimed}`, inner.columns) : []),
    ...code,
    ...(more > 0 ? styled(`… ${count(more, "more line")}`, "dim", inner) : []),
  ]);
}

function drawFacts(rows: readonly [string, string][], screen: Screen): string[] {
  const width = Math.min(widest(rows.map(([label]) => label)), screen.columns >> 1) + 2;
  return rows.flatMap(([label, value]) =>
    sideBySide(
      [
        styled(label, "dim", { ...screen, columns: width - 2 }),
        wrap(value, screen.columns - width),
      ],
      [width],
    ),
  );
}

function drawTable(
  columns: readonly string[],
  rows: readonly string[][],
  screen: Screen,
): string[] {
  const widths = columns.map((title, at) =>
    Math.min(screen.columns, widest([title, ...rows.map((row) => row[at] ?? "")])),
  );
  const room = screen.columns - 2 * (columns.length - 1);
  for (let over = widths.reduce((a, b) => a + b, 0) - room; over > 0; over--) {
    const most = Math.max(...widths);
    widths[widths.indexOf(most)] = most - 1;
  }
  const drawRow = (cells: readonly string[]) =>
    sideBySide(
      widths.map((width, at) => wrap(cells[at] ?? "", width)),
      widths.map((width) => width + 2),
    );
  return [...drawRow(columns).map((line) => paint(screen, "dim", line)), ...rows.flatMap(drawRow)];
}

function sideBySide(cells: readonly string[][], widths: readonly number[]): string[] {
  const height = Math.max(...cells.map((lines) => lines.length));
  return Array.from({ length: height }, (_, row) =>
    cells
      .map((lines) => lines[row] ?? "")
      .map((line, at) => pad(at === 0 ? withoutWorkflowCommands(line) : line, widths[at] ?? 0))
      .join("")
      .trimEnd(),
  );
}
