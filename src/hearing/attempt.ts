import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { maskSecrets, maskValue } from "../evidence/secrets.ts";
import { failureFromWords } from "../seats/failure-words.ts";
import { isSameModel } from "../seats/family.ts";
import type {
  Seat,
  SeatAnswer,
  SeatFailure,
  SeatReply,
  SeatRequest,
  Usage,
} from "../seats/seat.ts";
import { messageOf } from "../system/error.ts";
import { formatBytes, limits } from "../system/limits.ts";
import { answerSchema } from "./answer-schema.ts";
import type { Question } from "./question.ts";
import { type Reading, readAnswer, triesToAnswer } from "./read-answer.ts";

export type Attempt<Answer> = (Extract<Reading<Answer>, { kind: "answer" }> | SeatFailure) & {
  /** What the seat wrote, with secrets masked. */
  text?: string;
  model?: string;
  usage?: Usage;
  hurried?: boolean;
};

export interface Conditions
  extends Partial<Pick<SeatRequest, "files" | "apart" | "budget" | "onActivity" | "onSpawn">> {
  /** The snapshot. */
  root?: string;
  timeoutSeconds: number;
  signal?: AbortSignal;
}

/** How long a seat may take to stop after its deadline. Only a caller's own seat can ignore one. */
const GRACE_MS = 3000;

/** A long text that fails the schema is an attempt at an answer, whatever words it holds. */
const LONGEST_ERROR = 2000;

/** One request to one seat, under a deadline, ending in an answer that fits or a typed failure. */
export async function attempt<Answer>(
  seat: Seat,
  question: Question<Answer>,
  prompt: string,
  conditions: Conditions,
): Promise<Attempt<Answer>> {
  const reply = await send(seat, question, prompt, conditions);
  if (reply.kind !== "answer") return (await maskValue(reply)).value;

  const { model, usage, hurried } = reply;
  if (seat.model && model && !isSameModel(seat.model, model)) {
    const message = `${seat.model} was asked for, but ${model} answered.`;
    const next = "Stop here, or name a model that you accept.";
    return { kind: "wrong-model", message, next, model, usage };
  }
  return { ...(await judgeText(reply, question)), model, usage, hurried };
}

/** Reads text as the answer to a question, whether a seat wrote it or a person handed it in. */
export async function judgeText<Answer>(
  { text, diagnostics = "" }: Pick<SeatAnswer, "text" | "diagnostics">,
  question: Question<Answer>,
): Promise<Attempt<Answer>> {
  if (Buffer.byteLength(text) > limits.outputBytes) {
    const message = `The answer is over the limit of ${formatBytes(limits.outputBytes)}.`;
    return { kind: "truncated", message };
  }
  const reading = readAnswer(text, question);
  const isErrorText = text.length <= LONGEST_ERROR && !triesToAnswer(text, question);
  const cause =
    reading.kind === "answer"
      ? undefined
      : failureFromWords(`${isErrorText ? text : ""}\n${diagnostics.slice(-LONGEST_ERROR)}`.trim());
  const { value } = await maskValue(cause ?? reading);
  return { ...value, text: (await maskSecrets(text)).text };
}

async function send(
  seat: Seat,
  question: Question,
  prompt: string,
  {
    root,
    files = [],
    apart,
    timeoutSeconds,
    signal,
    budget,
    onActivity = () => {},
    onSpawn = () => {},
  }: Conditions,
): Promise<SeatReply> {
  const snapshot = question.reads === false ? undefined : root;
  const cwd = snapshot ?? (await mkdtemp(join(tmpdir(), "tribunal-empty-")));
  const samples = snapshot ? [] : Object.entries(question.samples ?? {});
  for (const [name, text] of samples) await writeFile(join(cwd, name), text);
  const stop = new AbortController();
  const abort = () => stop.abort();
  const timers = [setTimeout(abort, timeoutSeconds * 1000)];
  signal?.addEventListener("abort", abort);
  if (signal?.aborted) abort();

  const late: SeatFailure = {
    kind: "timeout",
    message: `No answer came within ${timeoutSeconds} s.`,
    next: "Allow more time with --timeout SECONDS.",
  };
  const abandoned = new Promise<SeatReply>((resolve) => {
    stop.signal.addEventListener("abort", () => timers.push(setTimeout(resolve, GRACE_MS, late)));
  });
  const request: SeatRequest = {
    step: question.step,
    prompt,
    schema: answerSchema(question.schema),
    cwd,
    reads: snapshot !== undefined || samples.length > 0,
    files: snapshot ? files : [],
    apart,
    signal: stop.signal,
    budget,
    onActivity,
    onSpawn,
  };
  try {
    const reply = await Promise.race([seat.ask(request), abandoned]);
    if (!stop.signal.aborted || reply.kind === "answer") return reply;
    // The seat's own words tell what it was retrying, or waiting for.
    const said = reply.kind === "timeout" && reply.words;
    const message = said ? `${late.message} The last sign of it: ${said}` : late.message;
    return { ...late, message, usage: reply.usage };
  } catch (error) {
    return stop.signal.aborted ? late : { kind: "crashed", message: messageOf(error) };
  } finally {
    timers.forEach(clearTimeout);
    signal?.removeEventListener("abort", abort);
    if (!snapshot) await rm(cwd, { recursive: true, force: true });
  }
}
