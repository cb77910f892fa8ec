import { type Command, Option } from "commander";
import type { Verdict } from "../../protocols/catalog.ts";
import { TribunalError } from "../../system/error.ts";
import { type OutputFlags, withOutputFlags } from "../flags.ts";

interface Flags extends OutputFlags {
  open?: boolean;
}

export function addShow(program: Command): void {
  const command = program
    .command("show")
    .summary("print a run's verdict")
    .description("Print a stored run's verdict, or where the run stands.")
    .argument("[run]", "its id, or a start or end of it (the latest)");

  withOutputFlags(command)
    .addOption(new Option("--open", "open the HTML report in your browser").conflicts("json"))
    .action(show);
}

async function show(named: string | undefined, flags: Flags): Promise<void> {
  const { open, failOn, format = open ? "html" : "terminal" } = flags;
  if (open && format !== "html") {
    const problem = `--open shows the HTML report, so it cannot go with --format ${format}.`;
    throw new TribunalError("usage", problem, "Leave out one of them.");
  }
  const { readRun } = await import("../../runs/stored.ts");
  const { defaultRun } = await import("../default-run.ts");
  const { printResult, statusOf } = await import("../output.ts");
  const result = await readRun(named ?? (await defaultRun()));
  if (open && result.state === "finished") await openReport(result);
  else await printResult(result, flags);

  // Showing succeeds whatever the run's state, unless it is a gate or a report was asked for.
  const needsVerdict = format !== "terminal" && format !== "json";
  if (failOn || needsVerdict) process.exitCode = statusOf(result, { failOn: failOn ?? [] });
}

async function openReport(verdict: Verdict): Promise<void> {
  const { saveReport } = await import("../../runs/save-report.ts");
  const { openInBrowser } = await import("../open-in-browser.ts");
  const file = await saveReport(verdict, process.env);
  process.stdout.write(`${file}\n`);
  if (!(await openInBrowser(file))) {
    process.stderr.write("No browser could be started. Open that file in one, or set BROWSER.\n");
  }
}
