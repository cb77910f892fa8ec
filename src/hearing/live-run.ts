import { createHash } from "node:crypto";
import type { z } from "zod";
import type { Snapshot } from "../evidence/snapshot/snapshot.ts";
import type { Seat } from "../seats/seat.ts";
import type { SeatSpec } from "../seats/spec.ts";
import { identify } from "../system/process-tree.ts";
import type { Case, Seating } from "./case.ts";
import { type Amendment, eventsOf, type JournalEvent } from "./events.ts";
import type { Journal } from "./journal.ts";
import type { Purse } from "./purse.ts";
import type { RunPlace } from "./store.ts";

/** A run while a process holds it. Protocols never see this: they get a hearing. */
export interface LiveRun {
  readonly place: RunPlace;
  readonly case: Case;
  readonly journal: Journal;
  /** Set under `--max-cost`. */
  readonly purse?: Purse;
  readonly snapshot: Snapshot;
  readonly env: NodeJS.ProcessEnv;
  readonly signal?: AbortSignal;
  /** The caller's own seats, and each other one from its first call on, by name. */
  readonly seats: Map<string, Seat>;
  /** An answer that was handed in for a manual seat. Its question takes it. */
  readonly inbox: Map<string, string>;
}

/** The case as the user's later amendments leave it. */
export function amendedCase<Of extends Case>(original: Of, events: readonly JournalEvent[]): Of {
  return eventsOf(events, "amended").reduce(amendCase, original);
}

export function amendCase<Of extends Case>(
  kase: Of,
  { settings, drop, replace, prices = {} }: Amendment,
): Of {
  const successor = (name: string) => replace.find(({ old }) => old === name)?.spec.name ?? name;
  const { specs, sitting, roles } = kase.seating;
  const priced = (spec: SeatSpec) =>
    spec.kind === "api" && !spec.price && Object.hasOwn(prices, spec.name)
      ? { ...spec, price: prices[spec.name] }
      : spec;
  const offices = Object.entries(roles).filter(([, name]) => !drop.includes(name));
  const seating: Seating = {
    specs: [...specs.map(priced), ...replace.map(({ spec }) => spec)],
    sitting: sitting.filter((name) => !drop.includes(name)).map(successor),
    roles: Object.fromEntries(offices.map(([role, name]) => [role, successor(name)])),
  };
  const given = Object.entries(settings).filter(([, value]) => value !== undefined);
  return { ...kase, seating, settings: { ...kase.settings, ...Object.fromEntries(given) } };
}

/** Everyone who may be asked something, each once. */
export function participants(seating: Seating): SeatSpec[] {
  const names = new Set([...seating.sitting, ...Object.values(seating.roles)]);
  return [...names].map((name) => specOf(seating, name));
}

export function specOf({ specs }: Seating, name: string): SeatSpec {
  const spec = specs.find((candidate) => candidate.name === name);
  if (!spec) throw new Error(`The run has no seat ${name}.`);
  return spec;
}

export function digest(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 24);
}

export function recalled(journal: Journal, key: string) {
  return eventsOf(journal.events, "recorded").find((event) => event.key === key);
}

/** Does something once for the whole life of a run, however often the run is resumed. */
export async function remember<T>(
  journal: Journal,
  key: string,
  schema: z.ZodType<T>,
  effect: () => Promise<T>,
): Promise<T> {
  const known = recalled(journal, key);
  if (known) return schema.parse(known.value);
  const value = await effect();
  journal.append({ type: "recorded", key, value });
  return value;
}

/** Lets a later `resume` end the process, should this one be killed first. */
export function noteProcess({ journal }: LiveRun, pid: number, marker?: string): void {
  const identity = identify(pid);
  if (identity) journal.mention({ type: "spawned", ...identity, marker });
}
