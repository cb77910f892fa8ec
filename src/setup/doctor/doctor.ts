import { detectSeats } from "../../config/detect-seats.ts";
import { FORMAT } from "../../hearing/case.ts";
import { commonOptions } from "../../options/common.ts";
import * as kinds from "../../options/kinds.ts";
import type { Given, Options } from "../../options/option.ts";
import { listOf } from "../../report/phrases.ts";
import { refuseRecursion, requestOf, type StoreOptions } from "../../runs/request.ts";
import { checkBench, type Surroundings } from "../../runs/seating.ts";
import { inspectSeat, termsOf } from "../../seats/kinds.ts";
import type { SeatSpec } from "../../seats/spec.ts";
import { TribunalError } from "../../system/error.ts";
import { limits } from "../../system/limits.ts";
import { type Candidate, listCandidates } from "./candidates.ts";
import { hideKeys } from "./hide-keys.ts";
import { inspectMachine } from "./machine.ts";
import { type Testing, testSeat } from "./test-seat.ts";
import type { Diagnosis, SeatDiagnosis } from "./view.ts";

const BENCH = { least: 2, most: limits.seats };

const { seats, timeout, useApiKeys, config, cwd } = commonOptions;

export const doctorOptions = {
  seats: {
    ...seats,
    ...kinds.listOf(kinds.text),
    group: undefined,
    help: "look only at this seat",
  },
  cwd: { ...cwd, group: undefined },
  smokeTest: { ...kinds.onOff, flag: "--smoke-test", help: "ask each seat a sum" },
  readTest: {
    ...kinds.onOff,
    flag: "--read-test",
    help: "have each seat read lines of a made-up file, and compare them",
  },
  timeout: { ...timeout, help: "the deadline of each test, in seconds", default: 120 },
  useApiKeys,
  config,
} satisfies Options;

export interface DoctorOptions extends Given<typeof doctorOptions>, StoreOptions {
  signal?: AbortSignal;
  onNote?(text: string): void;
}

/** What each seat is, and what it still needs. Only the two tests call a model. */
export async function doctor(options: DoctorOptions = {}): Promise<Diagnosis> {
  const { env = process.env, smokeTest, readTest, signal, onNote } = options;
  if (smokeTest || readTest) refuseRecursion(env);
  const request = await requestOf(
    { ...commonOptions, timeout: doctorOptions.timeout },
    { ...options },
  );
  const { around, maxSeats, timeout: timeoutSeconds } = request;
  // A signal for each seat, since Node warns of a leak when more than ten listen to one.
  const shared = { smokeTest, readTest, timeoutSeconds, env, onNote };
  const testing = () => ({ ...shared, signal: signal && AbortSignal.any([signal]) });

  const candidates = listCandidates(options.seats ?? [], around);
  const [machine, seats] = await Promise.all([
    inspectMachine(env),
    Promise.all(candidates.map((candidate) => diagnose(candidate, testing()))),
  ]);
  signal?.throwIfAborted();

  const { panel, problem } = foreseePanel(candidates, seats, around, maxSeats);
  const ready = problem === null && machine.git.works && machine.store.works;
  const specs = candidates.flatMap(({ spec }) => spec ?? []);
  return hideKeys({ format: FORMAT, ready, panel, problem, seats, ...machine }, specs, env);
}

async function diagnose(candidate: Candidate, testing: Testing): Promise<SeatDiagnosis> {
  const { name, spec, problem } = candidate;
  const found = spec && (await inspectSeat(spec, testing.env));
  const terms = spec && (await termsOf(spec, testing.env));
  const obstacle = found?.installed === false ? found.fix : (problem ?? found?.fix);

  const tests = await testSeat(candidate, obstacle === undefined, testing);
  const failed = Object.values(tests).find((test) => test?.result === "failed");
  const fix = obstacle ?? failed?.next ?? null;
  return {
    name,
    ready: fix === null,
    installed: found?.installed ?? null,
    version: found?.version ?? null,
    loggedIn: found?.loggedIn ?? null,
    family: spec?.family || null,
    model: spec?.model ?? null,
    provider: terms?.provider ?? null,
    billing: terms?.billing ?? null,
    fence: found?.gap ? `unconfined, as your config allows. ${found.gap}` : (terms?.fence ?? null),
    ...tests,
    fix,
  };
}

const WAYS_TO_A_SEAT =
  "For more, install a CLI and log in, name an API as in --seat openai:MODEL, or paste answers with " +
  "--seat manual:chatgpt. `tribunal demo` needs no seat.";

function foreseePanel(
  candidates: readonly Candidate[],
  seats: readonly SeatDiagnosis[],
  around: Surroundings,
  maxSeats: number,
): Pick<Diagnosis, "panel" | "problem"> {
  const isReady = ({ name }: { name: string }) => seats.some((s) => s.name === name && s.ready);
  const named = candidates.filter(({ isNamed }) => isNamed);
  if (named.length > 0) {
    const unready = named.filter((candidate) => !isReady(candidate)).map(({ name }) => name);
    const problem =
      unready.length > 0
        ? `Not ready: ${unready.join(", ")}.`
        : benchProblem(named.flatMap(({ spec }) => spec ?? []));
    return { panel: named.map(({ name }) => name), problem };
  }

  const panel = detectSeats(around)
    .seats.filter(isReady)
    .filter((spec, at, all) => all.findIndex(({ family }) => family === spec.family) === at)
    .slice(0, maxSeats)
    .map(({ name }) => name);
  if (panel.length >= BENCH.least) return { panel, problem: null };

  const others = seats.flatMap(({ name, ready }) => (ready && !panel.includes(name) ? name : []));
  const sentences = [
    `It needs seats of two families, and would take ${panel[0] ? `only ${panel[0]}` : "none"}.`,
    others.length > 0 && `To seat ${listOf(others)}, use --seat or defaultSeats.`,
    panel.length + others.length < 2 && WAYS_TO_A_SEAT,
  ];
  return { panel, problem: sentences.filter(Boolean).join(" ") };
}

function benchProblem(specs: readonly SeatSpec[]): string | null {
  try {
    checkBench(specs, BENCH);
    return null;
  } catch (error) {
    if (!(error instanceof TribunalError)) throw error;
    return `${error.message} ${error.next}`;
  }
}
