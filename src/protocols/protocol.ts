import type { z } from "zod";
import type { Brief } from "../brief/brief.ts";
import type { SnapshotPlan } from "../evidence/snapshot/plan.ts";
import type { Seating } from "../hearing/case.ts";
import type { Hearing } from "../hearing/hearing.ts";
import type { AnyVerdict, Ruling } from "../hearing/verdict.ts";
import type { Amendment } from "../ledger/amendment.ts";
import type { Alternative } from "../report/adr.ts";
import type { Account } from "../report/view.ts";

/** A finished run, and what the user has added to it. */
export interface Reopening<Earlier> {
  earlier: Earlier;
  amendments: readonly Amendment[];
  latest: Amendment;
}

/** What a stored run was about. */
export interface Frame<Rules> {
  run: string;
  rules: Rules;
  snapshot: SnapshotPlan;
}

/** How a protocol hears an amendment. */
interface Amending<Rules, Found> {
  mostCalls(seats: number, rules: Rules): number;
  /** Throws if seats cannot be asked `about` this claim. */
  refuse(earlier: Found, about: string | undefined): void;
  /** Finds the run's subject again, or refuses. By default it is the project as it is today. */
  frame?(stored: Frame<Rules>, givenFiles: readonly string[]): Promise<Frame<Rules>>;
  hear(hearing: Hearing, brief: Brief, rules: Rules, reopening: Reopening<Found>): Promise<Found>;
}

export interface Protocol<
  Rules = unknown,
  Found extends Ruling = Ruling,
  Verdict extends AnyVerdict = AnyVerdict,
> {
  /** Its own options, as the case stores them. */
  Rules: z.ZodType<Rules>;
  /** Adds to them what a case of format 1 holds only in its notes. */
  migrate?(rules: Rules, notes: readonly string[]): Rules;
  /** The fewest and the most seats that can argue. */
  seats: { least: number; most: number };
  /** The most questions that it can ask, re-asks apart. */
  mostCalls(seats: number, rules: Rules): number;
  /** Seats that get no request but the protocol's own, and so no smoke test. */
  untested?(seating: Seating): string[];
  /** Whether `resume` can still change this ruling. If so, its snapshot is kept. */
  isOpen?(ruling: Found): boolean;
  /** What the user may pick with `resume --choose`. */
  choices?(ruling: Found): string[];
  /** The only files that stay once a final ruling is delivered. All stay by default. */
  keeps?(rules: Rules): string[] | undefined;
  Verdict: z.ZodType<Verdict>;
  /** The verdict in the blocks that every format renders. */
  account(verdict: Verdict): Account;
  /** What the verdict chose among, for a decision and its record. */
  alternatives?(verdict: Verdict): Alternative[];
  hear(hearing: Hearing, brief: Brief, rules: Rules): Promise<Found>;
  amending?: Amending<Rules, Found>;
}
