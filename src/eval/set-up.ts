import { randomUUID } from "node:crypto";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { digest } from "../hearing/live-run.ts";
import { storeFolder } from "../hearing/store.ts";
import { commonOptions } from "../options/common.ts";
import type { SeatChoice } from "../options/kinds.ts";
import { options as panelOptions } from "../protocols/panel/declaration.ts";
import { panel } from "../protocols/panel/panel.ts";
import { prepareAsWritten } from "../protocols/panel/prepare.ts";
import { draftCase } from "../runs/draft-case.ts";
import { requestOf } from "../runs/request.ts";
import { checkBench, specsFor } from "../runs/seating.ts";
import type { StoredCase } from "../runs/stored.ts";
import type { SeatSpec } from "../seats/spec.ts";
import { TribunalError } from "../system/error.ts";
import { realPath } from "../system/paths.ts";
import { type AnyCase, isChange, onLine, readCases } from "./cases.ts";
import { type EvalOptions, evalOptions } from "./options.ts";
import { replaySeats } from "./replay.ts";
import { draftReview } from "./reviews/draft-review.ts";
import type { Budget } from "./schedule.ts";

/** An evaluation, checked and ready to start. Nothing is stored or sent yet. */
export interface SetUp {
  file: string;
  cases: AnyCase[];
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
  seatsFor(known: AnyCase): readonly SeatChoice[];
  /** What `panel` or `review` would make of a case. Its truth, check and fix are not in it. */
  draft(known: AnyCase): Promise<StoredCase>;
}

export async function setUp(path: string, options: EvalOptions): Promise<SetUp> {
  const { seats = [], recorded = [], limit } = options;
  checkSource(seats.length > 0, recorded.length > 0);
  const isReplay = recorded.length > 0;
  const request = await requestOf({ ...commonOptions, ...panelOptions, ...evalOptions }, options);
  const { env, around, runChecks, concurrency } = request;
  const { maxCalls, maxCost } = isReplay ? options : request;

  const cases = (await readCases(path, options.signal)).slice(0, limit);
  const seatsFor = (known: AnyCase) =>
    isReplay && !isChange(known) ? replaySeats(known, recorded) : seats;
  if (isReplay && cases.some(isChange)) {
    throw new TribunalError(
      "usage",
      "A change has no recorded answers.",
      "Name seats with --seat.",
    );
  }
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

  async function draft(known: AnyCase): Promise<StoredCase> {
    if (isChange(known)) return draftReview(known, options);
    const { question, context, options: positions, project = noProject } = known;
    const material = { cwd: project, project: project !== noProject, seats: seatsFor(known) };
    const asked = { ...request, ...material, question, context, options: positions };
    return draftCase("panel", await prepareAsWritten(asked), asked);
  }

  // A change may be empty or too large, which only shows when it is read.
  for (const known of cases.filter(isChange)) {
    await draft(known).catch((error) => {
      throw error instanceof TribunalError ? onLine(known.line, error) : error;
    });
  }

  const terms = { isReplay, runChecks, concurrency, budget: { maxCalls, maxCost } };
  return { file, cases, specs, ...terms, store, folder, noProject, seatsFor, draft };
}

function checkSource(isLive: boolean, isReplay: boolean): void {
  if (isLive !== isReplay) return;
  const problem = `An evaluation takes --seat or --recorded${isLive ? ", not both" : ""}.`;
  const next = "Name live seats, as in --seat codex --seat claude, or replay: --recorded a,b,c.";
  throw new TribunalError("usage", problem, next);
}

/** Figures add up only over cases that had the same seats. */
function commonSpecs(cases: AnyCase[], specsOf: (known: AnyCase) => SeatSpec[]): SeatSpec[] {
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
  const { least } = panel.seats;
  if (specs.length < least) {
    const problem = `An evaluation takes at least ${least} seats, and only ${specs[0]?.name} is named.`;
    throw new TribunalError("seats", problem, "Name another.");
  }
  checkBench(specs, panel.seats, allowSameFamily);
  const manual = specs.find(({ kind }) => kind === "manual");
  if (manual) {
    const problem = `${manual.name} would pause every case for its answer.`;
    const next = 'Put its answers in the cases, under "recorded", and replay them with --recorded.';
    throw new TribunalError("seats", problem, next);
  }
}
