import stringWidth from "string-width";
import { openingOf } from "./blocks.ts";
import { oneLine, withoutWorkflowCommands } from "./inert.ts";
import { drawBlocks, styled } from "./terminal-blocks.ts";
import { hang, narrow, paint, type Screen, toneColours, wrap } from "./terminal-style.ts";
import type { Block, Section, Step, View } from "./view.ts";

export function renderTerminal(view: View, screen: Screen): string {
  const { title, question, headline, tone, basis, warnings, sections, next = [] } = view;
  const warning = (text: string) => hang("! ", styled(text, "yellow", narrow(screen, 2)));
  const parts = [
    [
      ...styled(headline, ["bold", toneColours[tone]], screen),
      ...(basis ? wrap(basis, screen.columns) : []),
      ...warnings.flatMap(warning),
    ],
    question ? styled(`${title}: ${question}`, "dim", screen) : [],
    drawBlocks(openingOf(view), screen),
    ...sections.map((section) => drawSection(section, screen)),
    next.flatMap((step) => drawStep(step, screen)),
  ];
  return finish(parts.filter((lines) => lines.length > 0).map((lines) => lines.join("\n")));
}

/** The command is never broken, so that it can be copied. */
function drawStep([why, command]: Step, screen: Screen): string[] {
  const [label, typed] = [`${oneLine(why)}:`, paint(screen, "cyan", oneLine(command))];
  return stringWidth(`${label} ${typed}`) <= screen.columns
    ? [`${label} ${typed}`]
    : [...wrap(label, screen.columns), `  ${typed}`];
}

/** For output that is no verdict, such as a list of runs. */
export function renderBlocks(blocks: readonly Block[], screen: Screen): string {
  return finish([drawBlocks(blocks, screen).join("\n")]);
}

function drawSection({ title, blocks }: Section, screen: Screen): string[] {
  const heading = styled(oneLine(title), "bold", screen).map(withoutWorkflowCommands);
  const last = heading.pop() ?? "";
  const rule = "─".repeat(Math.max(0, screen.columns - stringWidth(last) - 1));
  const ruled = `${last} ${paint(screen, "dim", rule)}`.trimEnd();
  return [...heading, ruled, "", ...drawBlocks(blocks, screen)];
}

const finish = (parts: string[]) => `${withoutWorkflowCommands(parts.join("\n\n"))}\n`;
