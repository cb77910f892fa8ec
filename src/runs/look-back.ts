import { z } from "zod";
import { type Addendum, addendaOf, readAddenda } from "../hearing/addenda.ts";
import type { Cost } from "../hearing/events.ts";
import { RunRecord, totalOf } from "../hearing/record.ts";
import { listRunIds, placeOf, storeFolder } from "../hearing/store.ts";
import { CountedClaim, type Fate, isProved, type Tally, tallyOf } from "../ledger/track-record.ts";
import { TribunalError } from "../system/error.ts";
import type { StoreOptions } from "./request.ts";
import { peekVerdict } from "./stored.ts";

export const DUE_AFTER_DAYS = 30;
const DAY_MS = 86_400_000;

export interface DueDecision {
  run: string;
  project: string;
  question: string;
  choice: string;
  decidedAt: string;
  days: number;
}

export interface ModelRecord extends z.infer<typeof Tally> {
  /** As its vendor named it, else as it was asked for, else the seat's name. */
  model: string;
  family: string;
  runs: number;
  cost: Cost;
}

export interface LookBack {
  /** The oldest first. */
  due: DueDecision[];
  models: ModelRecord[];
  /** Runs that could not be read, and are not counted. */
  damaged: string[];
}

const Counted = z.object({
  parent: z.string().nullish(),
  brief: z.object({ question: z.string() }),
  claims: z.array(CountedClaim),
  record: RunRecord.pick({ project: true, openedAt: true, seats: true, demo: true }),
});

type Counted = z.infer<typeof Counted> & { run: string; addenda: Addendum[] };
type Seat = RunRecord["seats"][number];

/** The decisions that are due a look, and each model's record. No run ever reads this. */
export async function lookBack({ env = process.env }: StoreOptions = {}): Promise<LookBack> {
  const store = storeFolder(env);
  const [runs, damaged]: [Counted[], string[]] = [[], []];
  for (const run of listRunIds(store)) {
    const place = placeOf(store, run);
    try {
      const verdict = peekVerdict(place, Counted);
      if (!verdict || isDemo(verdict.record)) continue;
      runs.push({ ...verdict, run, addenda: readAddenda(place.folder) });
    } catch (error) {
      if (!(error instanceof TribunalError)) throw error;
      damaged.push(run);
    }
  }
  runs.sort((a, b) => a.record.openedAt.localeCompare(b.record.openedAt));
  const due = runs.flatMap(dueOf).sort((a, b) => a.decidedAt.localeCompare(b.decidedAt));
  return { due, models: recordsOf(runs), damaged };
}

/** Format 1 did not mark its demos, which are about the example project. */
const isDemo = ({ demo, project }: Counted["record"]) =>
  demo ?? /[\\/]examples[\\/]gatehouse$/.test(project);

function dueOf({ run, record, brief, addenda }: Counted): DueDecision[] {
  const last = addenda.findLast(
    (one) => one.kind === "decision" || (one.kind === "retro" && one.held !== undefined),
  );
  if (last?.kind !== "decision") return [];
  const days = Math.floor((Date.now() - Date.parse(last.at)) / DAY_MS);
  if (days < DUE_AFTER_DAYS) return [];
  const [{ project }, question] = [record, brief.question.slice(0, 200)];
  return [{ run, project, question, choice: last.choice, decidedAt: last.at, days }];
}

const modelOf = ({ served, asked, name }: Seat) => served[0] ?? asked ?? name;

function recordsOf(runs: readonly Counted[]): ModelRecord[] {
  const sittings = new Map<string, { run: string; seat: Seat }[]>();
  for (const { run, record } of runs) {
    for (const seat of record.seats.filter(({ calls }) => calls > 0)) {
      const own = sittings.get(modelOf(seat)) ?? [];
      sittings.set(modelOf(seat), own);
      own.push({ run, seat });
    }
  }
  const fates = fatesOf(runs);
  const records = [...sittings].map(([model, own]) => ({
    model,
    family: own[0]?.seat.family ?? "",
    runs: new Set(own.map(({ run }) => run)).size,
    ...tallyOf(model, fates),
    cost: totalOf(own.map(({ seat }) => seat)).cost,
  }));
  return records.sort((a, b) => b.runs - a.runs || a.model.localeCompare(b.model));
}

/** A claim that child runs carry on counts once, as it last stood. `runs` are oldest first. */
function fatesOf(runs: readonly Counted[]): Fate[] {
  const roots = new Map<string, string>();
  const fates = new Map<string, Fate>();
  for (const { run, parent, claims, record, addenda } of runs) {
    const root = parent ? (roots.get(parent) ?? parent) : run;
    roots.set(run, root);
    const models = record.seats.map((seat) => [seat.name, modelOf(seat)] as const);
    const truths = Object.assign({}, ...addendaOf(addenda, "retro").map((one) => one.claims));
    const dismissed = addendaOf(addenda, "dismissal").map(({ claim }) => claim);
    for (const claim of claims) {
      // Two children of one run may give one id to different claims.
      const key = JSON.stringify([root, claim.id, (claim.statements?.[0] ?? claim).claim]);
      const before = fates.get(key);
      fates.set(key, {
        claim,
        wasProved: before?.wasProved || isProved(claim),
        isDismissed: before?.isDismissed || dismissed.includes(claim.id),
        truth: truths[claim.id] ?? before?.truth,
        models: new Map([...models, ...(before?.models ?? [])]),
      });
    }
  }
  return [...fates.values()];
}
