// A program that uses every documented name. It is compiled and never run.
import {
  type AnswerOptions,
  answer,
  type BriefInput,
  type CommitteeOptions,
  cancelRun,
  committee,
  type DebateOptions,
  type DuelOptions,
  debate,
  duel,
  type Format,
  listRuns,
  type PanelOptions,
  panel,
  type Result,
  type ResumeOptions,
  type ReviewOptions,
  type RunEvent,
  readRun,
  render,
  resume,
  review,
  type Seat,
  type SeatReply,
  type SeatRequest,
  type TiebreakOptions,
  TribunalError,
  tiebreak,
  type Verdict,
  type Verification,
  type VerifyOptions,
  verify,
  waitForRun,
} from "tribunal";

const is = <Type>(value: Type) => value;

const seat: Seat = {
  name: "mine",
  family: "acme",
  async ask({ step, prompt, cwd, signal }: SeatRequest): Promise<SeatReply> {
    if (signal.aborted) return { kind: "quota", message: "Used up.", next: "Wait." };
    return { kind: "answer", text: step + prompt + cwd };
  },
};

const brief: BriefInput = { question: "Why?", criteria: [{ name: "Safety", weight: 100 }] };

interface Ours extends PanelOptions {
  label: string;
}

const ours: Ours = {
  label: "ours",
  brief,
  seats: ["codex", seat] as const,
  options: ["Redis", "Postgres"] as const,
  clerk: seat,
  checks: { tests: "npm test" },
  failOn: ["dont"],
  maxCost: 5,
  env: process.env,
  signal: AbortSignal.timeout(1),
  confirm: ({ seats, mostCalls }) => seats.length < mostCalls,
  onEvent: (event: RunEvent) => event.type === "sent" && is<string>(event.seat),
};
ours.maxClaims = 3;
ours.failOn?.push("human-call");

const decided = await panel(ours);
if (decided.state === "finished") {
  is<"panel">(decided.protocol);
  is<string | null>(decided.position);
  is<string>(await render(decided, is<Format>("markdown")));
} else if (decided.state === "paused") {
  is<string | undefined>(decided.failures[0]?.next);
} else if (decided.state === "planned") {
  is<string | null>(decided.prompt);
}

const reviewed = await review(is<ReviewOptions>({ base: "main", runChecks: true }));
if (reviewed.state === "finished") {
  for (const { severity, standing, citations } of reviewed.claims) {
    is<[number, string, string[]]>([severity, standing, citations.map(({ path }) => path)]);
  }
}

is<Result<"review">>(await review());
is<Result>(await debate(is<DebateOptions>({ question: "Why?", mode: "red-team", judge: seat })));
is<Result>(await duel(is<DuelOptions>({ answer: "So.", rounds: 1, critic: "codex" })));
is<Result>(await committee(is<CommitteeOptions>({ criteria: brief.criteria, tieRule: "human" })));
is<Result>(await tiebreak(is<TiebreakOptions>({ scores: { results: { a: { pass: true } } } })));
is<Result>(await tiebreak({ reviews: ["a.md", { name: "b", text: "No." }] }));

is<Result>(await resume("run", is<ResumeOptions>({ replace: { codex: seat }, seats: [seat] })));
is<Result>(await answer("run", "{}", is<AnswerOptions>({ seat: "manual" })));
is<Result>(await waitForRun("run", { timeout: 1 }));
is<Result>(await cancelRun("run"));
is<string[]>((await listRuns()).map(({ run }) => run));
is<Verification>(await verify(is<VerifyOptions>({ text: "See a.js:1." })));

const stored = await readRun("run");
if (stored.state === "finished" && is<Verdict>(stored) && stored.protocol === "duel") {
  is<string>(stored.answer);
}

export const adviceOf = (error: unknown) =>
  error instanceof TribunalError ? is<string[]>([error.code, error.message, error.next]) : [];

// @ts-expect-error A number is no text.
await panel({ maxCost: "5" });
// @ts-expect-error Only a review takes it.
await panel({ staged: true });
// @ts-expect-error There is no such mode.
await debate({ mode: "oxford" });
// @ts-expect-error There is no such outcome.
await review({ failOn: ["nope"] });
