import { existsSync } from "node:fs";
import type { Command } from "commander";
import { hasFailed, hasPassed } from "../../ledger/citation.ts";
import { commonOptions } from "../../options/common.ts";
import { onOff, text } from "../../options/kinds.ts";
import { refuseTogether } from "../../options/option.ts";
import { scriptBlocks, verificationBlocks } from "../../report/verification.ts";
import { type VerifyOptions, verify } from "../../runs/verify.ts";
import { limits } from "../../system/limits.ts";
import { readTextFile } from "../../system/text-file.ts";
import { confirmScripts } from "../confirm.ts";
import { exitStatus } from "../exit-status.ts";
import { jsonFlag, withFlags, yesFlag } from "../flags.ts";
import { printBlocks, printJson } from "../output.ts";
import { untilInterrupted } from "../watch-run.ts";

const flags = {
  at: { ...text, flag: "--at <ref>", help: "check against a commit, not the files on disk" },
  cwd: { ...text, flag: "--cwd <dir>", help: "the project (the working folder, or the run's own)" },
  strict: {
    ...onOff,
    flag: "--strict",
    help: "exit with 1 unless there are citations and all pass",
  },
  runChecks: {
    ...onOff,
    flag: "--run-checks",
    help: "run a review's scripts on the code; exit with 1 until its serious findings are fixed",
  },
  sandbox: commonOptions.sandbox,
  yes: { ...yesFlag.yes, group: undefined, help: "run the scripts of a verdict file, once shown" },
  ...jsonFlag,
};

/** A run's id, or a start or end of it. */
const RUN = /^-?[\da-f][\da-f-]*$/;

export function define(command: Command): void {
  command
    .description(
      "Check the citations of a review from any assistant, or the evidence of a run, " +
        "against the code. No model is called. Exits with 1 if a citation fails.",
    )
    .argument("<file|run>", "any text or a JSON list of citations, - for stdin, or a run");

  withFlags(command, flags, async (given, named: string) => {
    const { at, cwd, strict, json, runChecks, sandbox } = given;
    const gates = { "--strict": strict, "--run-checks": runChecks };
    refuseTogether(gates, "A fix changes the lines that a finding quotes. Give one of them.");
    const options = { ...(await subjectOf(named)), at, cwd, runChecks, sandbox };
    const result = await (runChecks ? withScripts(options, given) : verify(options));
    if (json) printJson(result);
    else printBlocks((runChecks ? scriptBlocks : verificationBlocks)(result));

    const { citations, claims = [] } = result;
    const allPassed = citations.length > 0 && citations.every(hasPassed);
    const failed = runChecks ? claims.some(({ blocks }) => blocks) : citations.some(hasFailed);
    const isGated = strict ? !allPassed : failed;
    process.exitCode = isGated ? exitStatus.gate : exitStatus.done;
  });
}

const withScripts = (options: VerifyOptions, flags: { yes?: boolean }) =>
  untilInterrupted((signal) =>
    verify({ ...options, signal, confirmScripts: (all) => confirmScripts(all, flags, signal) }),
  );

async function subjectOf(named: string): Promise<{ run: string } | { text: string }> {
  if (RUN.test(named) && !existsSync(named)) return { run: named };
  return { text: await readTextFile(named, "The text", limits.outputBytes) };
}
