import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { verifyCitations } from "../evidence/citations/verify.ts";
import { removeSnapshot, type Snapshot, takeSnapshot } from "../evidence/snapshot/snapshot.ts";
import { promptFor } from "../hearing/call.ts";
import { FORMAT } from "../hearing/case.ts";
import { machineOf } from "../hearing/checks.ts";
import { type Hearing, textOf, withoutEffects } from "../hearing/hearing.ts";
import { participants } from "../hearing/live-run.ts";
import { Pause } from "../hearing/pause.ts";
import type { Question } from "../hearing/question.ts";
import { storeFolder } from "../hearing/store.ts";
import { loadProtocol } from "../protocols/catalog.ts";
import { TribunalError } from "../system/error.ts";
import { noticeOf, refuseMissingSeats } from "./consent.ts";
import { hearCase } from "./hear-case.ts";
import type { Plan } from "./notice.ts";
import { snapshotNotes } from "./snapshot-notes.ts";
import type { StoredCase } from "./stored.ts";

/** Checks the set-up, and runs the protocol up to its first question. */
export async function planRun(kase: StoredCase, env: NodeJS.ProcessEnv): Promise<Plan> {
  const notice = await noticeOf(kase, env);
  for (const spec of participants(kase.seating)) {
    await refuseMissingSeats([spec], env, kase.settings.maxCost).catch((error) => {
      if (!(error instanceof TribunalError)) throw error;
      notice.notes.push(`${error.message} ${error.next}`);
    });
  }
  notice.notes.push("A dry run makes no request, so it does not prove a login, a key or a model.");

  const scratch = await mkdtemp(join(tmpdir(), "tribunal-plan-"));
  const folder = join(scratch, "snapshot");
  try {
    const snapshot = await takeSnapshot(kase.snapshot, folder, storeFolder(env));
    notice.notes.push(...snapshotNotes(snapshot));
    const prompt = await snapshot.mask(await firstPrompt(kase, snapshot, env));
    return { format: FORMAT, state: "planned", ...notice, prompt };
  } finally {
    await removeSnapshot(folder);
    await rm(scratch, { recursive: true, force: true });
  }
}

async function firstPrompt(kase: StoredCase, snapshot: Snapshot, env: NodeJS.ProcessEnv) {
  let prompt: string | null = null;
  const stopAt = async (question: Question) => {
    prompt = await promptFor({ case: kase, snapshot }, question);
    throw new Pause();
  };
  const rehearsal: Hearing = {
    ...withoutEffects(kase, () => {}),
    hasFiles: false,
    ask: stopAt,
    tryAsk: stopAt,
    askAll: async ([first]) => (first ? stopAt(first) : []),
    tryAskAll: async ([first]) => (first ? stopAt(first) : []),
    isAnswered: () => false,
    read: (path) => textOf(snapshot.source, path),
    unseenBy: async () => [],
    verify: (citations) => verifyCitations(snapshot.source, citations),
    check: async () => undefined,
    tryFix: () => Promise.reject(new Pause()),
    machine: () => machineOf({ case: kase, snapshot, env }),
    ownChecks: [],
    show() {},
    servedBy: () => undefined,
  };
  const protocol = await loadProtocol(kase.protocol);
  await hearCase(protocol, rehearsal, kase).catch((error) => {
    if (!(error instanceof Pause)) throw error;
  });
  return prompt;
}
