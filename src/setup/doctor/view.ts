import { aside, text } from "../../report/blocks.ts";
import { listOf } from "../../report/phrases.ts";
import type { Block } from "../../report/view.ts";
import type { FailureKind } from "../../seats/seat.ts";

export interface Diagnosis {
  format: 1;
  /** Whether a run could start, as far as was tested. */
  ready: boolean;
  /** The seats that a run would take. */
  panel: string[];
  /** Why they could not hold it. */
  problem: string | null;
  seats: SeatDiagnosis[];
  git: Probe;
  store: Probe;
  /** Only `--run-checks` needs one. */
  sandbox: Probe;
}

/** A field is null where it does not apply, or cannot be told without a model call. */
export interface SeatDiagnosis {
  name: string;
  ready: boolean;
  installed: boolean | null;
  version: string | null;
  loggedIn: boolean | null;
  family: string | null;
  model: string | null;
  provider: string | null;
  billing: string | null;
  fence: string | null;
  /** Null unless the test was asked for. */
  smokeTest: TestResult | null;
  readTest: TestResult | null;
  fix: string | null;
}

export type TestResult =
  | { result: "passed"; seconds: number; model: string | null }
  | { result: "failed"; kind: FailureKind | "misread"; message: string; next: string }
  | { result: "skipped"; message: string };

export interface Probe {
  works: boolean;
  /** What was found, or what is wrong. */
  detail: string;
  fix: string | null;
}

/** The conclusion comes last, where the eye lands. */
export function diagnosisBlocks(diagnosis: Diagnosis): Block[] {
  const { seats, git, store, sandbox } = diagnosis;
  const absent = seats.filter(({ installed }) => installed === false);
  const machine = Object.entries({ Git: git, Store: store, Sandbox: sandbox });
  return [
    ...seats.filter((seat) => !absent.includes(seat)).flatMap(seatBlocks),
    ...titled(
      "Not installed",
      absent.map(({ name, fix }) => [name, fix]),
    ),
    ...titled(
      "This machine",
      machine.map(([label, { works, detail, fix }]) => [
        label,
        works ? `✓ ${detail}` : `✗ ${detail}\n${fix}`,
      ]),
    ),
    ...conclusion(diagnosis),
  ];
}

function seatBlocks(seat: SeatDiagnosis): Block[] {
  const { name, ready, version, loggedIn, family, model, smokeTest, readTest } = seat;
  const untold = version && !smokeTest && !readTest ? "only a call can tell" : null;
  return titled(`${ready ? "✓" : "✗"} ${name}`, [
    ["Version", version],
    ["Logged in", loggedIn === null ? untold : loggedIn ? "yes" : "no"],
    ["Family", family ?? "unknown"],
    ["Model", model],
    ["Goes to", seat.provider],
    ["Billed", seat.billing],
    ["Fence", seat.fence],
    ["Smoke test", smokeTest && testText(smokeTest)],
    ["Read test", readTest && testText(readTest)],
    ["Fix", seat.fix],
  ]);
}

function testText(test: TestResult): string {
  switch (test.result) {
    case "passed":
      return `passed in ${test.seconds.toFixed(1)} s${test.model ? `, by ${test.model}` : ""}`;
    case "failed":
      return `failed (${test.kind}): ${test.message}`;
    case "skipped":
      return `skipped: ${test.message}`;
  }
}

function conclusion({ ready, panel, problem, seats }: Diagnosis): Block[] {
  if (!ready) {
    const why = problem ?? "Mend what is marked under This machine.";
    return [{ kind: "heading", text: "A run cannot start yet." }, text(why)];
  }
  const isTested = seats.some(({ smokeTest, readTest }) => smokeTest ?? readTest);
  const untested = "No model was called. To prove the logins and keys, add --smoke-test.";
  return [
    { kind: "heading", text: `Ready. A run would seat ${listOf(panel)}.` },
    ...(isTested ? [] : [aside(untested)]),
  ];
}

/** Rows under a heading. A row with no value is left out, and so is a heading with no rows. */
function titled(title: string, all: [label: string, value: string | null][]): Block[] {
  const rows = all.filter((row): row is [string, string] => Boolean(row[1]));
  if (rows.length === 0) return [];
  return [
    { kind: "heading", text: title },
    { kind: "facts", rows },
  ];
}
