import { existsSync } from "node:fs";
import type { Command } from "commander";
import { hasFailed, hasPassed } from "../../ledger/citation.ts";
import { onOff, text } from "../../options/kinds.ts";
import { verificationBlocks } from "../../report/verification.ts";
import { verify } from "../../runs/verify.ts";
import { limits } from "../../system/limits.ts";
import { readTextFile } from "../../system/text-file.ts";
import { exitStatus } from "../exit-status.ts";
import { jsonFlag, withFlags } from "../flags.ts";
import { printBlocks, printJson } from "../output.ts";

const flags = {
  at: { ...text, flag: "--at <ref>", help: "check against a commit, not the files on disk" },
  cwd: { ...text, flag: "--cwd <dir>", help: "the project (the working folder, or the run's own)" },
  strict: {
    ...onOff,
    flag: "--strict",
    help: "exit with 1 unless there are citations and all pass",
  },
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

  withFlags(command, flags, async ({ at, cwd, strict, json }, named: string) => {
    const result = await verify({ ...(await subjectOf(named)), at, cwd });
    if (json) printJson(result);
    else printBlocks(verificationBlocks(result));

    const { citations } = result;
    const allPassed = citations.length > 0 && citations.every(hasPassed);
    const isGated = strict ? !allPassed : citations.some(hasFailed);
    process.exitCode = isGated ? exitStatus.gate : exitStatus.done;
  });
}

async function subjectOf(named: string): Promise<{ run: string } | { text: string }> {
  if (RUN.test(named) && !existsSync(named)) return { run: named };
  return { text: await readTextFile(named, "The text", limits.outputBytes) };
}
