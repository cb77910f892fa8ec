import type { Command } from "commander";
import { oneOf, onOff } from "../../options/kinds.ts";
import { type Given, refuseTogether } from "../../options/option.ts";
import type { Verdict } from "../../protocols/catalog.ts";
import { aside } from "../../report/blocks.ts";
import { type Format, formats } from "../../report/formats.ts";
import { inert } from "../../report/inert.ts";
import { saveReport } from "../../runs/render.ts";
import { readRun } from "../../runs/stored.ts";
import { TribunalError } from "../../system/error.ts";
import { defaultRun } from "../default-run.ts";
import { outputFlags, withFlags } from "../flags.ts";
import { openInBrowser } from "../open-in-browser.ts";
import { printBlocks, printResult, screenOf, statusOf } from "../output.ts";

const flags = {
  ...outputFlags,
  format: {
    ...outputFlags.format,
    ...oneOf([...formats, "patch"] as const),
    help: "how to print it; patch gives a finding's fix, for git apply",
  },
  open: {
    ...onOff,
    flag: "--open",
    group: "Output:",
    help: "open the HTML report in your browser",
  },
};

export function define(command: Command): void {
  command
    .description("Print a stored run's verdict, one finding or claim of it, or where it stands.")
    .argument("[run]", "its id, or a start or end of it (the latest)")
    .argument("[id]", "a finding or claim to print in full, such as A1");
  withFlags(command, flags, show);
}

async function show(given: Given<typeof flags>, named?: string, id?: string): Promise<void> {
  const { open, json, failOn, format = json ? "json" : open ? "html" : "terminal" } = given;
  const others = { "--json": json, [`--format ${format}`]: open && !json && format !== "html" };
  refuseTogether({ "--open": open, ...others }, "--open shows the HTML report. Leave out one.");
  refuseTogether({ "--open": open, "an id": id }, "--open shows the whole report. Leave out one.");

  const result = await readRun(named ?? (await defaultRun(given)));
  if (id !== undefined && result.state === "finished") await showClaim(result, id, format);
  else if (format === "patch") {
    if (result.state === "finished") {
      const next = `Name it, as in: tribunal show ${result.run} A1 --format patch`;
      throw new TribunalError("usage", "--format patch prints the fix of one finding.", next);
    }
    // Where a run stands goes to stderr, as in any format but the terminal's.
    await printResult(result, { format: "markdown" });
  } else if (open && result.state === "finished") await openReport(result);
  else await printResult(result, { format });

  // Showing succeeds whatever the run's state, unless it is a gate or a report was asked for.
  const needsVerdict = id !== undefined || (format !== "terminal" && format !== "json");
  if (failOn || needsVerdict) process.exitCode = statusOf(result, { failOn: failOn ?? [] });
}

async function showClaim(verdict: Verdict, id: string, format: Format | "patch"): Promise<void> {
  const { claimOf, fixOf, renderClaim } = await import("../../runs/show-claim.ts");
  const claim = claimOf(verdict, id);
  if (format !== "patch") {
    process.stdout.write(await renderClaim(verdict, claim, format, screenOf(process.stdout)));
    return;
  }
  const { patch, tested, problem = "" } = fixOf(claim);
  if (!tested) printBlocks([aside(`This fix is not tested. ${problem}`.trim())], process.stderr);
  // Git needs every byte, the file's own secrets too. A terminal is shown none, and obeys nothing.
  const { unmaskPatch } = await import("../../evidence/secrets/patch.ts");
  const { isTTY } = process.stdout;
  process.stdout.write(isTTY ? inert(patch) : await unmaskPatch(patch, verdict.record.project));
}

async function openReport(verdict: Verdict): Promise<void> {
  const file = await saveReport(verdict, process.env);
  process.stdout.write(`${file}\n`);
  if (!(await openInBrowser(file))) {
    process.stderr.write("No browser could be started. Open that file in one, or set BROWSER.\n");
  }
}
