import type { Command } from "commander";
import {
  pairs,
  type RunFlags,
  repeated,
  runOptions,
  withOutputFlags,
  withRunFlags,
} from "../flags.ts";

interface ResumeFlags extends RunFlags {
  wait?: boolean;
  drop?: string[];
  replace?: string[];
  resend?: boolean;
  choose?: string;
}

export function addResume(program: Command): void {
  const command = program
    .command("resume")
    .summary("go on with a paused or interrupted run")
    .description("Go on with a run. No finished call is repeated.")
    .argument("[run]", "its id, or a start or end of it (the latest that is not done)")
    .option("--wait", "sit out a quota or a rate limit")
    .option("--drop <seat>", "go on without this seat (repeat)", repeated)
    .option("--replace <old=new>", "seat another, which starts blind (repeat)", repeated)
    .option("--resend", "send a duel's failed critique again")
    .option("--choose <candidate>", "decide a committee's fork");

  withRunFlags(command).action(async (named: string | undefined, flags: ResumeFlags) => {
    const { watchRun } = await import("../watch-run.ts");
    const { defaultRun } = await import("../default-run.ts");
    const { resume } = await import("../../runs/resume.ts");
    const { wait, drop, resend, choose } = flags;
    const replace = pairs("--replace", flags.replace);
    const given = { ...runOptions(flags), wait, drop, replace, resend, choose };
    const mayBeFinished = flags.runChecks || choose !== undefined;
    const run = named ?? (await defaultRun(({ state }) => mayBeFinished || state !== "finished"));
    await watchRun(flags, (watcher) => resume(run, { ...given, ...watcher }));
  });
}

export function addAnswer(program: Command): void {
  const command = program
    .command("answer")
    .summary("hand in a manual seat's answer")
    .description("Hand in the answer of a manual or host seat, and go on with the run.")
    .argument("<run>")
    .argument("<file>", "the answer as it was given; - for stdin")
    .option("--seat <seat>", "whose answer it is (the first that is waited for)")
    .option("--detach", "go on in the background");

  withOutputFlags(command).action(
    async (run: string, file: string, flags: RunFlags & { seat?: string }) => {
      const { watchRun } = await import("../watch-run.ts");
      const { answer } = await import("../../runs/resume.ts");
      const { limits } = await import("../../system/limits.ts");
      const { readTextFile } = await import("../../system/text-file.ts");
      const text = await readTextFile(file, "The answer", limits.outputBytes);
      const { seat, detach } = flags;
      await watchRun(flags, (watcher) => answer(run, text, { seat, detach, ...watcher }));
    },
  );
}
