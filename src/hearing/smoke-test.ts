import { randomInt } from "node:crypto";
import { statSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { canOpen } from "../seats/kinds.ts";
import { SeatSpec } from "../seats/spec.ts";
import { SMOKE_TEST } from "./budget.ts";
import { call } from "./call.ts";
import { eventsOf } from "./events.ts";
import { digest, type LiveRun } from "./live-run.ts";
import { finishAll } from "./pause.ts";
import type { Question } from "./question.ts";
import { makeFolder, saveFile } from "./store.ts";

const HOUR_MS = 3_600_000;

const FILE = "smoke-test.txt";

/**
 * A random sum: it shows that a model really answers, and holds nothing of the user's. A CLI reads
 * with tools of its own, which can fail while it still answers, so it finds the sum in a file.
 */
export function smokeQuestion({ name, kind }: SeatSpec): Question<{ sum: number }> {
  const [a, b] = [randomInt(11, 100), randomInt(11, 100)];
  const asked = `What is ${a} + ${b}?`;
  const isRead = kind === "cli";
  const task = isRead ? `Read the file ${FILE}, and do the sum that it asks for.` : asked;
  const fault = isRead ? `That is not the sum that ${FILE} asks for.` : undefined;
  return {
    seat: name,
    step: SMOKE_TEST,
    task: `This is only a test of the connection. ${task}`,
    schema: z.object({ sum: z.number() }),
    fault: ({ sum }) => (sum === a + b ? undefined : (fault ?? `${a} + ${b} is not ${sum}.`)),
    fromProse: (text) => (text.trim() === String(a + b) ? { sum: a + b } : undefined),
    reads: false,
    samples: isRead ? { [FILE]: `${asked}\n` } : undefined,
    briefed: false,
  };
}

/** Parsing puts the fields in one order, whether the seat was just named or read from a case. */
const stampOf = (spec: SeatSpec) => digest(SeatSpec.parse(spec));

export function passedLately(store: string, spec: SeatSpec): boolean {
  const stamp = statSync(join(store, "smoke", stampOf(spec)), { throwIfNoEntry: false });
  return stamp !== undefined && Date.now() - stamp.mtimeMs < HOUR_MS;
}

export function notePass(store: string, spec: SeatSpec): void {
  makeFolder(join(store, "smoke"));
  saveFile(join(store, "smoke"), stampOf(spec), "");
}

/** Tests each seat that has a launcher and has not shown, here or in the last hour, that it works. */
export async function smokeTest(live: LiveRun, specs: readonly SeatSpec[]): Promise<void> {
  const { store } = live.place;
  const answered = eventsOf(live.journal.events, "answered").map(({ seat }) => seat);
  const untested = specs
    .filter(canOpen)
    .filter((spec) => !answered.includes(spec.name) && !passedLately(store, spec));
  await finishAll(
    untested.map(async (spec) => {
      await call(live, smokeQuestion(spec));
      notePass(store, spec);
    }),
  );
}
