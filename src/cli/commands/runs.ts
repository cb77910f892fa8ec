import { basename } from "node:path";
import type { Command } from "commander";
import { onOff } from "../../options/kinds.ts";
import { oneLine, withoutWorkflowCommands } from "../../report/inert.ts";
import { paint, type Screen } from "../../report/terminal-style.ts";
import { listRuns, type RunSummary } from "../../runs/list.ts";
import { jsonFlag, withFlags } from "../flags.ts";
import { printJson, screenOf } from "../output.ts";

const flags = {
  here: { ...onOff, flag: "--here", help: "only this project's runs" },
  ...jsonFlag,
};

export function define(command: Command): void {
  command
    .description("List the stored runs, newest first.")
    .argument("[words...]", "only runs with all these in their brief, claims, branch or decision");
  withFlags(command, flags, async ({ here, json }, words: string[]) => {
    const runs = await listRuns({ here, search: words.join(" ") });
    if (json) return printJson(runs);
    const screen = screenOf(process.stdout);
    const none = here || words.length > 0 ? "No run fits." : "No runs yet. Try `tribunal demo`.";
    const lines = runs.length > 0 ? runs.map((run) => linesOf(run, screen)) : [none];
    process.stdout.write(withoutWorkflowCommands(`${lines.join("\n")}\n`));
  });
}

/** A run and its place on one line, which is never cut, and its question on the next. */
function linesOf(summary: RunSummary, screen: Screen): string {
  const { run, protocol, outcome, state, project, branch, parent, question } = summary;
  const place = [
    project && basename(project),
    branch && `on ${branch}`,
    parent && `after ${parent}`,
  ];
  const cells = [
    (protocol ?? "").padEnd(9),
    (outcome ?? state).padEnd(10),
    oneLine(place.filter(Boolean).join(" ")),
  ];
  const head = `${paint(screen, "bold", oneLine(run))}  ${cells.join("  ")}`.trimEnd();
  if (!question) return head;
  const [letters, room] = [[...oneLine(question)], screen.columns - 2];
  const asked = letters.length > room ? [...letters.slice(0, room - 1), "…"] : letters;
  return `${head}\n  ${paint(screen, "dim", asked.join(""))}`;
}
