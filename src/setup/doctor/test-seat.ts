import { randomBytes, randomInt } from "node:crypto";
import { z } from "zod";
import { EXTRAS } from "../../evidence/snapshot/alias.ts";
import { removeSnapshot, takeSnapshot } from "../../evidence/snapshot/snapshot.ts";
import { type Attempt, attempt, type Conditions } from "../../hearing/attempt.ts";
import { writePrompt } from "../../hearing/prompt.ts";
import type { Question } from "../../hearing/question.ts";
import { notePass, smokeQuestion } from "../../hearing/smoke-test.ts";
import { storeFolder } from "../../hearing/store.ts";

import { canOpen, openSeat } from "../../seats/kinds.ts";
import type { Seat } from "../../seats/seat.ts";
import { TribunalError } from "../../system/error.ts";
import type { Candidate } from "./candidates.ts";
import { borrowFolder } from "./machine.ts";
import type { SeatDiagnosis, TestResult } from "./view.ts";

export interface Testing extends Pick<Conditions, "timeoutSeconds" | "signal"> {
  smokeTest?: boolean;
  readTest?: boolean;
  env: NodeJS.ProcessEnv;
  onNote?(text: string): void;
}

/** Runs the tests that were asked for, through the launcher and the fence that a run uses. */
export async function testSeat(
  { name, spec, forbiddenKey }: Candidate,
  isReady: boolean,
  testing: Testing,
): Promise<Pick<SeatDiagnosis, "smokeTest" | "readTest">> {
  const { smokeTest, readTest, env, onNote } = testing;
  const skipped = (message: string): TestResult => ({ result: "skipped", message });
  const skip = (message: string) => ({
    smokeTest: smokeTest ? skipped(message) : null,
    readTest: readTest ? skipped(message) : null,
  });
  if (!spec || !isReady || !(smokeTest || readTest)) return skip("It is not ready.");
  if (!canOpen(spec)) return skip("Its answers are handed in.");
  if (forbiddenKey) {
    return skip(`It would bill ${forbiddenKey}. Name it with --seat, or pass --use-api-keys.`);
  }

  onNote?.(`Testing ${name}. Nothing of yours is sent.`);
  const seat = await openSeat(spec, env);
  const sum = smokeTest ? (await ask(seat, smokeQuestion(spec), testing)).test : null;
  if (sum?.result === "failed") return { ...skip("The smoke test failed."), smokeTest: sum };
  try {
    if (sum) notePass(storeFolder(env), spec);
    return { smokeTest: sum, readTest: readTest ? await testReading(seat, testing) : null };
  } catch (error) {
    if (!(error instanceof TribunalError) || error.code !== "store") throw error;
    return { ...skip("The store cannot be used."), smokeTest: sum };
  }
}

const FILE = "read-test.txt";
const [FILE_LINES, SPAN_LINES] = [40, 3];

/** The lines are random, so only a seat that really read the file can give them. */
async function testReading(seat: Seat, testing: Testing): Promise<TestResult> {
  const lines = Array.from({ length: FILE_LINES }, () => randomBytes(5).toString("hex"));
  const first = randomInt(2, FILE_LINES - SPAN_LINES);
  const span = `lines ${first} to ${first + SPAN_LINES - 1} of ${EXTRAS}/${FILE}`;
  const question: Question<{ lines: string[] }> = {
    seat: seat.name,
    step: "read-test",
    task: `This is only a test of reading. Copy ${span}. If you cannot read it, give no lines.`,
    schema: z.object({ lines: z.array(z.string()) }),
    briefed: false,
  };

  // In the store, like a run's snapshot: a confined CLI may read elsewhere, and not there.
  const folder = borrowFolder(testing.env);
  try {
    const nothing = { project: folder, wholeProject: false, files: [], include: [] };
    const extras = { [FILE]: `${lines.join("\n")}\n` };
    const { root } = await takeSnapshot({ ...nothing, history: false, extras }, folder);
    const files = [`${EXTRAS}/${FILE}`];
    const { test, answer } = await ask(seat, question, { ...testing, root, files });
    if (!answer) return test;

    // A line may come with the number that the seat's tool put before it.
    const given = answer.lines.join("\n").match(/\b[\da-f]{10}\b/g) ?? [];
    if (given.join() === lines.slice(first - 1, first - 1 + SPAN_LINES).join()) return test;
    return misreading(
      span,
      answer.lines,
      given.some((line) => lines.includes(line)),
    );
  } finally {
    await removeSnapshot(folder);
  }
}

function misreading(span: string, given: string[], sawFile: boolean): TestResult {
  const gave = given.length > 0 ? JSON.stringify(given).slice(0, 200) : "no lines";
  const next = sawFile
    ? "It can read, but gave other lines than were asked for. Seat a stronger model."
    : "It cannot read the snapshot, so it could cite nothing. See that its own sandbox starts " +
      "here. For a model that cannot call tools, set `tools: false` in the config.";
  return { result: "failed", kind: "misread", message: `For ${span} it gave ${gave}.`, next };
}

async function ask<Answer>(
  seat: Seat,
  question: Question<Answer>,
  conditions: Conditions,
): Promise<{ test: TestResult; answer?: Answer }> {
  const started = Date.now();
  const prompt = writePrompt(question, { brief: "", files: conditions.files ?? [] });
  let reply = await attempt(seat, question, prompt, conditions);
  // Such as a seat that has just learned that its server takes no tools, or no schema.
  for (let retries = 0; retries < 2 && isOverAtOnce(reply); retries++) {
    reply = await attempt(seat, question, prompt, conditions);
  }

  if (reply.kind !== "answer") {
    const { kind, message, next = "Mend what the seat reports, and try again." } = reply;
    return { test: { result: "failed", kind, message, next } };
  }
  const seconds = (Date.now() - started) / 1000;
  return { test: { result: "passed", seconds, model: reply.model ?? null }, answer: reply.answer };
}

const isOverAtOnce = (reply: Attempt<unknown>) =>
  reply.kind !== "answer" && (reply.retryAfterMs ?? Infinity) < 100;
