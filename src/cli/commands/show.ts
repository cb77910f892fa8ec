import type { Command } from "commander";
import { onOff } from "../../options/kinds.ts";
import { type Given, refuseTogether } from "../../options/option.ts";
import type { Verdict } from "../../protocols/catalog.ts";
import { saveReport } from "../../runs/save-report.ts";
import { readRun } from "../../runs/stored.ts";
import { defaultRun } from "../default-run.ts";
import { outputFlags, withFlags } from "../flags.ts";
import { openInBrowser } from "../open-in-browser.ts";
import { printResult, statusOf } from "../output.ts";

const flags = {
  ...outputFlags,
  open: {
    ...onOff,
    flag: "--open",
    group: "Output:",
    help: "open the HTML report in your browser",
  },
};

export function define(command: Command): void {
  command
    .description("Print a stored run's verdict, or where the run stands.")
    .argument("[run]", "its id, or a start or end of it (the latest)");
  withFlags(command, flags, show);
}

async function show(given: Given<typeof flags>, named?: string): Promise<void> {
  const { open, json, failOn, format = open ? "html" : "terminal" } = given;
  const others = { "--json": json, [`--format ${format}`]: open && format !== "html" };
  refuseTogether({ "--open": open, ...others }, "--open shows the HTML report. Leave out one.");

  const result = await readRun(named ?? (await defaultRun()));
  if (open && result.state === "finished") await openReport(result);
  else await printResult(result, given);

  // Showing succeeds whatever the run's state, unless it is a gate or a report was asked for.
  const needsVerdict = format !== "terminal" && format !== "json";
  if (failOn || needsVerdict) process.exitCode = statusOf(result, { failOn: failOn ?? [] });
}

async function openReport(verdict: Verdict): Promise<void> {
  const file = await saveReport(verdict, process.env);
  process.stdout.write(`${file}\n`);
  if (!(await openInBrowser(file))) {
    process.stderr.write("No browser could be started. Open that file in one, or set BROWSER.\n");
  }
}
