import { randomUUID } from "node:crypto";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadConfig } from "../config/config.ts";
import type { Case } from "../hearing/case.ts";
import { digest } from "../hearing/live-run.ts";
import { storeFolder } from "../hearing/store.ts";
import { protocols } from "../protocols/catalog.ts";
import { preparePanel } from "../protocols/panel/prepare.ts";
import { projectFolder } from "../runs/convene.ts";
import { draftCase } from "../runs/draft-case.ts";
import { checkBench, type SeatChoice, specsFor } from "../runs/seating.ts";
import { badNumber, settingsOf } from "../runs/settings.ts";
import type { SeatSpec } from "../seats/spec.ts";
import { TribunalError } from "../system/error.ts";
import { realPath } from "../system/paths.ts";
import { type KnownCase, onLine, readCases } from "./cases.ts";
import type { EvalOptions } from "./options.ts";
import { replaySeats } from "./replay.ts";
import type { Budget } from "./schedule.ts";

/** An evaluation, checked and ready to start. Nothing is stored or sent yet. */
export interface SetUp {
  file: string;
  cases: KnownCase[];
  specs: SeatSpec[];
  isReplay: boolean;
  runChecks: boolean;
  concurrency: number;
  budget: Budget;
  store: string;
  /** Holds its runs. The same file, seats and leave to run checks lead to the same folder. */
  folder: string;
  /** An empty folder, for the cases that name no project. */
  noProject: string;
  seatsFor(known: KnownCase): readonly SeatChoice[];
  /** What `tribunal panel` would make of a case. Its truth and its check are not in it. */
  draft(known: KnownCase): Promise<Case>;
}

const MOST_AT_ONCE = 32;

export async function setUp(path: string, options: EvalOptions): Promise<SetUp> {
  const { env = process.env, seats = [], recorded = [], concurrency = 4, limit } = options;
  checkOptions({ seats, recorded, concurrency, limit });
  const isReplay = recorded.length > 0;
  const config = await loadConfig({ cwd: projectFolder(options.cwd), file: options.config, env });
  const { maxCalls, maxCost } = { ...(isReplay ? {} : config), ...settingsOf(options) };
  const runChecks = options.runChecks ?? config.runChecks ?? false;

  const cases = (await readCases(path, options.signal)).slice(0, limit);
  const seatsFor = (known: KnownCase) => (isReplay ? replaySeats(known, recorded) : seats);
  const around = { config, env, useApiKeys: options.useApiKeys ?? config.useApiKeys ?? false };
  const specs = commonSpecs(isReplay ? cases : cases.slice(0, 1), (known) =>
    specsFor(seatsFor(known), around),
  );
  checkSeats(specs, options.allowSameFamily);

  const file = realPath(path) ?? path;
  const store = storeFolder(env);
  const folder = isReplay
    ? join(tmpdir(), `tribunal-replay-${randomUUID()}`)
    : join(store, "evals", digest([file, specs, runChecks]));
  const noProject = join(folder, "no-project");

  async function draft(known: KnownCase): Promise<Case> {
    const { question, context, options: positions, project = noProject } = known;
    const motion = await preparePanel({ question, context, options: positions });
    const given = { ...options, seats: seatsFor(known), project: project !== noProject };
    return draftCase(motion, given, { config, project });
  }

  const terms = { isReplay, runChecks, concurrency, budget: { maxCalls, maxCost } };
  return { file, cases, specs, ...terms, store, folder, noProject, seatsFor, draft };
}

function checkOptions({ seats = [], recorded = [], concurrency = 1, limit = 1 }: EvalOptions) {
  if (seats.length > 0 === recorded.length > 0) {
    const problem = `An evaluation takes --seat or --recorded${seats.length > 0 ? ", not both" : ""}.`;
    const next = "Name live seats, as in --seat codex --seat claude, or replay: --recorded a,b,c.";
    throw new TribunalError("usage", problem, next);
  }
  if (!Number.isInteger(concurrency) || concurrency < 1 || concurrency > MOST_AT_ONCE) {
    throw badNumber("--concurrency", concurrency, `a whole number from 1 to ${MOST_AT_ONCE}`);
  }
  if (!Number.isInteger(limit) || limit < 1) {
    throw badNumber("--limit", limit, "a whole number from 1");
  }
}

/** Figures add up only over cases that had the same seats. */
function commonSpecs(cases: KnownCase[], specsOf: (known: KnownCase) => SeatSpec[]): SeatSpec[] {
  let common: SeatSpec[] | undefined;
  for (const known of cases) {
    const specs = specsOf(known);
    common ??= specs;
    const odd = specs.find(({ family }, index) => family !== common?.[index]?.family);
    if (!odd) continue;
    const problem = `It gives ${odd.name} the family ${odd.family}, and earlier lines another.`;
    throw onLine(known.line, new TribunalError("input", problem, "Give it one family."));
  }
  return common ?? [];
}

function checkSeats(specs: readonly SeatSpec[], allowSameFamily?: boolean): void {
  const { least } = protocols.panel.seats;
  if (specs.length < least) {
    const problem = `A panel takes at least ${least} seats, and only ${specs[0]?.name} is named.`;
    throw new TribunalError("seats", problem, "Name another.");
  }
  checkBench(specs, protocols.panel.seats, allowSameFamily);
  const manual = specs.find(({ kind }) => kind === "manual");
  if (manual) {
    const problem = `${manual.name} would pause every case for its answer.`;
    const next = 'Put its answers in the cases, under "recorded", and replay them with --recorded.';
    throw new TribunalError("seats", problem, next);
  }
}
