import { z } from "zod";
import { Brief } from "../brief/brief.ts";
import { SnapshotPlan } from "../evidence/snapshot/plan.ts";
import { Amendment } from "../ledger/amendment.ts";
import { Outcome } from "../ledger/outcome.ts";
import { SeatSpec } from "../seats/spec.ts";

/** The version of all that a run stores: its case, its journal and its verdict. */
export const FORMAT = 1;

/** What `resume` may change. */
export const Settings = z.object({
  timeoutSeconds: z.number(),
  maxCalls: z.number().optional(),
  maxCost: z.number().optional(),
  runChecks: z.boolean(),
  sandbox: z.boolean(),
  smokeTest: z.boolean(),
  waitOutQuota: z.boolean(),
  out: z.string().optional(),
  failOn: z.array(Outcome).optional(),
  /** The user's own decision of a fork. */
  choice: z.string().optional(),
});

export type Settings = z.infer<typeof Settings>;

export const Seating = z.object({
  /** Every seat that the run has had, the dropped and replaced ones too. */
  specs: z.array(SeatSpec),
  /** Those who argue, in order. */
  sitting: z.array(z.string()),
  /** Seats with an office, such as `clerk` or `judge`. */
  roles: z.record(z.string(), z.string()),
});

export type Seating = z.infer<typeof Seating>;

/** Where in the project's history a run was held. Each is null where there is none. */
export const Checkout = z.object({
  branch: z.string().nullable().default(null),
  commit: z.string().nullable().default(null),
  base: z.string().nullable().default(null).describe("The commit that a change starts from."),
});

export type Checkout = z.infer<typeof Checkout>;

/** All that is frozen when a run starts. With the journal, it determines the verdict. */
export const Case = z.object({
  format: z.literal(FORMAT),
  run: z.string(),
  protocol: z.string(),
  /** The run that this one goes on from. */
  parent: z.string().optional(),
  checkout: Checkout.optional(),
  /** Makes it one more round on the parent, whose verdict is `earlier`. */
  amending: z.object({ amendments: z.array(Amendment), earlier: z.unknown() }).optional(),
  openedAt: z.string(),
  seed: z.string(),
  brief: Brief,
  /** The protocol's own options. */
  rules: z.unknown(),
  seating: Seating,
  settings: Settings,
  snapshot: SnapshotPlan,
  ownChecks: z.array(z.object({ name: z.string(), command: z.string() })),
  /** Read again only to name a replacement. */
  configFile: z.string().optional(),
  /** What the seats' providers receive, in the words of the notice. */
  receives: z.string(),
  caveat: z.string().optional(),
  demo: z.boolean().optional(),
  /** What the verdict must say about how the run was set up. */
  notes: z.array(z.string()),
});

export type Case = z.infer<typeof Case>;
