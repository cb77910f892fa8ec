import { z } from "zod";
import { maskValues } from "../evidence/secrets/mask.ts";
import { extraPath } from "../evidence/snapshot/extras.ts";
import type { OwnCheckResult } from "../ledger/check.ts";
import { splitGitHubTokens } from "../seats/environment.ts";
import { eventsOf, type JournalEvent } from "./events.ts";
import { openJournal } from "./journal.ts";
import { type LiveRun, noteProcess, recalled, remember } from "./live-run.ts";

/** Format 1 stored only the text, whose heading holds the result. */
const Stored = z.union([
  z.object({ text: z.string(), result: z.string(), passed: z.boolean() }),
  z.string().transform((text) => {
    const result = /^Result: (.*)/m.exec(text)?.[1] ?? "did not finish";
    return { text, result, passed: result === "exit status 0" };
  }),
]);

/** Runs the user's own checks in the project, and puts their output where seats can cite it. */
export async function runOwnChecks(live: LiveRun): Promise<void> {
  const { journal, snapshot, signal } = live;
  // A check runs the code under review.
  const { tokens, rest: env } = splitGitHubTokens(live.env);
  for (const check of live.case.ownChecks) {
    const { name } = check;
    const file = ownCheckFile(check);
    const { text } = await remember(journal, keyOf(check), Stored, async () => {
      const { runOwnCheck } = await import("../evidence/checks/own-check.ts");
      journal.mention({ type: "note", text: `Running your check "${name}".` });
      const run = await runOwnCheck(check, {
        project: live.case.snapshot.project,
        env,
        signal,
        timeoutSeconds: live.case.settings.timeoutSeconds,
        onSpawn: (pid, marker) => noteProcess(live, pid, marker),
      });
      // The journal gets the text as the snapshot has masked it.
      await snapshot.add({ [file]: maskValues(run.text, tokens) });
      const kept = await snapshot.source.read(extraPath(file));
      return { ...run, text: kept.kind === "text" ? kept.text : "" };
    });
    await snapshot.add({ [file]: text });
  }
}

/** Of the checks that have run. */
export function ownCheckResults({ case: kase, journal }: LiveRun): OwnCheckResult[] {
  return kase.ownChecks.map((check) => {
    const { result, passed } = Stored.parse(recalled(journal, keyOf(check))?.value);
    return { ...check, result, passed };
  });
}

/** A child run keeps the results of its parent's checks, and runs none again. */
export function inheritOwnChecks(parent: readonly JournalEvent[], folder: string): void {
  const journal = openJournal(folder);
  try {
    for (const { key, value } of eventsOf(parent, "recorded")) {
      if (key.startsWith(keyOf({ name: "" }))) journal.append({ type: "recorded", key, value });
    }
  } finally {
    journal.close();
  }
}

const keyOf = ({ name }: { name: string }) => `own-check/${name}`;

export const ownCheckFile = ({ name }: { name: string }) => `check-${name}.txt`;
