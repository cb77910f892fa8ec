import { loadConfig } from "../../config/config.ts";
import { detectSeats } from "../../config/detect-seats.ts";
import { FORMAT } from "../../hearing/case.ts";
import { protocols } from "../../protocols/catalog.ts";
import { listOf } from "../../report/phrases.ts";
import { projectFolder } from "../../runs/convene.ts";
import type { StoreOptions } from "../../runs/options.ts";
import { checkBench, type Surroundings } from "../../runs/seating.ts";
import { refuseRecursion, settingsOf } from "../../runs/settings.ts";
import { inspectSeat, termsOf } from "../../seats/open-seat.ts";
import type { SeatSpec } from "../../seats/spec.ts";
import { TribunalError } from "../../system/error.ts";
import { type Candidate, listCandidates } from "./candidates.ts";
import { hideKeys } from "./hide-keys.ts";
import { inspectMachine } from "./machine.ts";
import { type Testing, testSeat } from "./test-seat.ts";
import type { Diagnosis, SeatDiagnosis } from "./view.ts";

export interface DoctorOptions extends StoreOptions {
  /** Names, as on the command line. By default, all that this machine and the config offer. */
  seats?: readonly string[];
  config?: string;
  cwd?: string;
  useApiKeys?: boolean;
  /** Asks each seat a sum. */
  smokeTest?: boolean;
  /** Has each seat read lines of a file that is made for the purpose. */
  readTest?: boolean;
  /** The deadline of each test, in seconds. */
  timeout?: number;
  signal?: AbortSignal;
  onNote?(text: string): void;
}

const TIMEOUT_SECONDS = 120;

/** What each seat is, and what it still needs. Only the two tests call a model. */
export async function doctor(options: DoctorOptions = {}): Promise<Diagnosis> {
  const { env = process.env, smokeTest, readTest, signal, onNote } = options;
  if (smokeTest || readTest) refuseRecursion(env);
  const config = await loadConfig({ cwd: projectFolder(options.cwd), file: options.config, env });
  const around = { config, env, useApiKeys: options.useApiKeys ?? config.useApiKeys ?? false };
  const { timeoutSeconds = TIMEOUT_SECONDS } = settingsOf({
    timeout: options.timeout ?? config.timeout,
  });
  // A signal for each seat, since Node warns of a leak when more than ten listen to one.
  const shared = { smokeTest, readTest, timeoutSeconds, env, onNote };
  const testing = () => ({ ...shared, signal: signal && AbortSignal.any([signal]) });

  const candidates = listCandidates(options.seats ?? [], around);
  const [machine, seats] = await Promise.all([
    inspectMachine(env),
    Promise.all(candidates.map((candidate) => diagnose(candidate, testing()))),
  ]);
  signal?.throwIfAborted();

  const { panel, problem } = foreseePanel(candidates, seats, around);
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
    fence: terms?.fence ?? null,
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
    .slice(0, around.config.maxSeats)
    .map(({ name }) => name);
  if (panel.length >= protocols.panel.seats.least) return { panel, problem: null };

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
    checkBench(specs, protocols.panel.seats);
    return null;
  } catch (error) {
    if (!(error instanceof TribunalError)) throw error;
    return `${error.message} ${error.next}`;
  }
}
