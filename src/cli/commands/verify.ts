import { existsSync } from "node:fs";
import type { Command } from "commander";

interface VerifyFlags {
  at?: string;
  cwd?: string;
  json?: boolean;
}

/** A run's id, or a start or end of it. */
const RUN = /^-?[\da-f][\da-f-]*$/;

export function addVerify(program: Command): void {
  program
    .command("verify")
    .summary("check the citations of any text or old verdict")
    .description(
      "Check the citations of a review from any assistant, or the evidence of a run, " +
        "against the code. No model is called. Exits with 1 if a citation fails.",
    )
    .argument("<file|run>", "any text or a JSON list of citations, - for stdin, or a run")
    .option("--at <ref>", "check against a commit, not the files on disk")
    .option("--cwd <dir>", "the project (the working folder, or the run's own)")
    .option("--json", "print one JSON value")
    .action(async (named: string, { at, cwd, json }: VerifyFlags) => {
      const { hasFailed } = await import("../../ledger/citation.ts");
      const { verify } = await import("../../runs/verify.ts");
      const { verificationBlocks } = await import("../../report/verification.ts");
      const { exitStatus } = await import("../exit-status.ts");
      const { printBlocks, printJson } = await import("../output.ts");

      const result = await verify({ ...(await subjectOf(named)), at, cwd });
      if (json) printJson(result);
      else printBlocks(verificationBlocks(result));
      process.exitCode = result.citations.some(hasFailed) ? exitStatus.gate : exitStatus.done;
    });
}

async function subjectOf(named: string): Promise<{ run: string } | { text: string }> {
  if (RUN.test(named) && !existsSync(named)) return { run: named };
  const { limits } = await import("../../system/limits.ts");
  const { readTextFile } = await import("../../system/text-file.ts");
  return { text: await readTextFile(named, "The text", limits.outputBytes) };
}
