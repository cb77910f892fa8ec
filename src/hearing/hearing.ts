import { z } from "zod";
import { verifyCitations } from "../evidence/citations/verify.ts";
import { EXTRAS } from "../evidence/snapshot/alias.ts";
import type { Source } from "../evidence/source.ts";
import type { Edit, FixTrial, OwnCheckResult, Script, Trial } from "../ledger/check.ts";
import { CheckedCitation, type Citation } from "../ledger/citation.ts";
import type { Claim } from "../ledger/claim.ts";
import { maskSelfNaming } from "../ledger/self-naming.ts";
import type { SeatSpec } from "../seats/spec.ts";
import { call, storedAnswer } from "./call.ts";
import { keyOf } from "./call-files.ts";
import type { Case } from "./case.ts";
import { chatFiles, isInChat } from "./chat-files.ts";
import { machineOf, seatChecks } from "./checks.ts";
import { eventsOf } from "./events.ts";
import { keepIfIntact } from "./intact-round.ts";
import { digest, type LiveRun, recalled, remember, specOf } from "./live-run.ts";
import { ownCheckResults } from "./own-checks.ts";
import { finishAll, Pause } from "./pause.ts";
import type { Question } from "./question.ts";
import type { Deviation } from "./record.ts";

/** Every effect that a protocol can have. What the journal holds is not done twice. */
export interface Hearing {
  /** Those who argue, in order. */
  readonly seats: readonly SeatSpec[];
  /** Seats with an office, such as `clerk` or `judge`. */
  readonly roles: Readonly<Record<string, SeatSpec | undefined>>;
  /** Whether seats have anything to read but the brief. */
  readonly hasFiles: boolean;
  /** What the user chose with `resume --choose`. */
  readonly choice?: string;
  /** One round: the calls run at once, and the run pauses unless all are answered. */
  askAll<Answer>(questions: readonly Question<Answer>[]): Promise<Answer[]>;
  ask<Answer>(question: Question<Answer>): Promise<Answer>;
  /** For a step that the run can do without. Nothing, if the seat fails at it. */
  tryAsk<Answer>(question: Question<Answer>): Promise<Answer | undefined>;
  tryAskAll<Answer>(questions: readonly Question<Answer>[]): Promise<(Answer | undefined)[]>;
  /** Whether asking would cost no call. */
  isAnswered(question: Question): boolean;
  /** A text file of the snapshot. */
  read(path: string): Promise<string | undefined>;
  /** Of the files that a seat in a chat window should read, those that its prompts lack or cut. */
  unseenBy(seat: string): Promise<string[]>;
  verify(citations: readonly Citation[]): Promise<CheckedCitation[]>;
  /**
   * Runs a script twice and, in a review, before the change too. One that is `aboutProject`, as by
   * default, is also tried without the project. Nothing, if scripts may not run.
   */
  check(script: Script, options?: { aboutProject: boolean }): Promise<Trial | undefined>;
  /** Makes a fix's patch and, if scripts may run, runs `script` on the fixed files. */
  tryFix(edits: readonly Edit[], script?: Script): Promise<FixTrial>;
  /** What a script will find. It belongs in a question's task, which may differ on resuming. */
  machine(): Promise<string>;
  /** Each `--check` of the user's. They ran before the hearing began. */
  readonly ownChecks: readonly OwnCheckResult[];
  /** The same order for the same `key` throughout a run. */
  shuffle<Item>(key: string, items: readonly Item[]): Item[];
  /** A seat's words as others may read them: unchanged, except where it names itself. */
  blind(seat: string, words: string): string;
  deviate(deviation: Deviation): void;
  /** Tells the live view how the claims stand. */
  show(claims: readonly Pick<Claim, "id" | "seats" | "claim" | "status">[]): void;
  /** The model that answered a seat's latest call, if its vendor told. */
  servedBy(seat: string): string | undefined;
}

/** Deviations are collected in `deviations`: a replay finds the same ones again. */
export function holdHearing(
  live: LiveRun,
  deviations: Deviation[],
): Hearing & { close(): Promise<void> } {
  const { journal } = live;
  let machine: Promise<string> | undefined;
  const deviate = (deviation: Deviation) => {
    if (!deviations.some(({ message }) => message === deviation.message))
      deviations.push(deviation);
  };
  const ask = <Answer>(question: Question<Answer>) => keepIfIntact(live, call(live, question));

  return {
    ...withoutEffects(live.case, deviate),
    hasFiles: live.snapshot.source.paths.some((path) => path !== `${EXTRAS}/brief.md`),
    ask,
    askAll: (questions) => keepIfIntact(live, finishAll(questions.map((q) => call(live, q)))),
    tryAsk: (question) => keepIfIntact(live, tryCall(live, question)),
    tryAskAll: (questions) => keepIfIntact(live, finishAll(questions.map((q) => tryCall(live, q)))),
    isAnswered: (question) => Boolean(storedAnswer(journal.events, question)),
    read: (path) => textOf(live.snapshot.source, path),
    unseenBy: async (seat) =>
      isInChat(specOf(live.case.seating, seat))
        ? (await chatFiles(live.case, live.snapshot)).unseen
        : [],
    verify: (citations) => verify(live, live.snapshot.source, citations),
    ...seatChecks(live, deviate),
    machine() {
      machine ??= machineOf(live);
      return machine;
    },
    ownChecks: ownCheckResults(live),
    show(all) {
      const claims = all.map(({ id, seats, claim, status }) => ({ id, seats, claim, status }));
      const shown = eventsOf(journal.events, "claims").map((event) => digest(event.claims));
      if (!shown.includes(digest(claims))) journal.mention({ type: "claims", claims });
    },
    servedBy: (seat) =>
      eventsOf(journal.events, "answered").findLast((event) => event.seat === seat)?.model,
  };
}

/** The part of a hearing that follows from the case alone. */
export function withoutEffects({ seating, settings, seed }: Case, deviate: Hearing["deviate"]) {
  const roles = Object.entries(seating.roles);
  return {
    seats: seating.sitting.map((name) => specOf(seating, name)),
    roles: Object.fromEntries(roles.map(([role, name]) => [role, specOf(seating, name)])),
    choice: settings.choice,
    deviate,
    shuffle: (key, items) =>
      items
        .map((item, index) => ({ item, rank: digest([seed, key, index]) }))
        .sort((a, b) => (a.rank < b.rank ? -1 : 1))
        .map(({ item }) => item),
    blind(seat, words) {
      const masked = maskSelfNaming(words, [seat]);
      const message = `${seat} named itself, which was masked in what the others read.`;
      if (masked !== words) deviate({ kind: "name-masked", seat, message });
      return masked;
    },
  } satisfies Partial<Hearing>;
}

export async function textOf(source: Source, path: string): Promise<string | undefined> {
  const file = source.paths.includes(path) ? await source.read(path) : undefined;
  return file?.kind === "text" ? file.text : undefined;
}

async function tryCall<Answer>(live: LiveRun, question: Question<Answer>) {
  const key = `gave-up/${keyOf(question)}`;
  if (recalled(live.journal, key)) return undefined;
  try {
    return await call(live, question);
  } catch (error) {
    if (!(error instanceof Pause) || mustWait(live.case, question.seat, error)) throw error;
    live.journal.append({ type: "recorded", key, value: null });
    return undefined;
  }
}

async function verify({ journal }: LiveRun, source: Source, citations: readonly Citation[]) {
  if (citations.length === 0) return [];
  const key = `citations/${digest(citations)}`;
  return remember(journal, key, z.array(CheckedCitation), () => verifyCitations(source, citations));
}

/** A seat that also argues and is out of reach would stop the next round anyway. */
function mustWait({ seating }: Case, seat: string, { failures }: Pause): boolean {
  const notTheSeats = ["waiting", "budget", "snapshot-changed"];
  const outOfReach = seating.sitting.includes(seat) ? ["auth", "quota", "rate-limit"] : [];
  return failures.some(({ kind }) => [...notTheSeats, ...outOfReach].includes(kind));
}
