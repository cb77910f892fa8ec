import type { Command } from "commander";
import { oneLine } from "../../report/inert.ts";
import type { Block } from "../../report/view.ts";
import { listRuns, type RunSummary } from "../../runs/stored.ts";
import { jsonFlag, withFlags } from "../flags.ts";
import { printBlocks, printJson, screenOf } from "../output.ts";

export function define(command: Command): void {
  command.description("List the stored runs, newest first.");
  withFlags(command, jsonFlag, async ({ json }) => {
    const runs = await listRuns();
    if (json) printJson(runs);
    else printBlocks([tableOf(runs, screenOf(process.stdout).columns)]);
  });
}

function tableOf(runs: readonly RunSummary[], columns: number): Block {
  if (runs.length === 0) return { kind: "text", text: "No runs yet. Try `tribunal demo`." };
  const cells = runs.map((run) => [run.run, run.protocol ?? "", run.outcome ?? run.state]);
  const used = [0, 1, 2].map((at) => Math.max(8, ...cells.map((row) => row[at]?.length ?? 0)) + 2);
  const room = Math.max(
    10,
    used.reduce((left, width) => left - width, columns),
  );
  const clip = (text: string) => (text.length > room ? `${text.slice(0, room - 1)}…` : text);
  const rows = runs.map(({ question }, at) => [
    ...(cells[at] ?? []),
    clip(oneLine(question ?? "")),
  ]);
  return { kind: "table", columns: ["Run", "Protocol", "State", "Question"], rows };
}
