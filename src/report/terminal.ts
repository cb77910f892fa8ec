import stringWidth from "string-width";
import { oneLine, withoutWorkflowCommands } from "./inert.ts";
import { drawBlocks, styled } from "./terminal-blocks.ts";
import { hang, narrow, paint, type Screen, toneColours } from "./terminal-style.ts";
import type { Block, Section, View } from "./view.ts";

export function renderTerminal(view: View, screen: Screen): string {
  const { title, question, headline, tone, basis, warnings, lead, sections } = view;
  const warning = (text: string) => hang("! ", styled(text, "yellow", narrow(screen, 2)));
  const parts = [
    [
      ...styled(headline, ["bold", toneColours[tone]], screen),
      ...drawBlocks([{ kind: "text", text: basis }], screen),
      ...warnings.flatMap(warning),
    ],
    question ? styled(`${title}: ${question}`, "dim", screen) : [],
    drawBlocks(lead, screen),
    ...sections.map((section) => drawSection(section, screen)),
  ];
  return finish(parts.filter((lines) => lines.length > 0).map((lines) => lines.join("\n")));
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
