import { z } from "zod";
import { Brief } from "../brief/brief.ts";
import { Amended } from "../ledger/amendment.ts";
import { OwnCheckResult } from "../ledger/check.ts";
import { Claim } from "../ledger/claim.ts";
import { Outcome } from "../ledger/outcome.ts";
import { Addendum } from "./addenda.ts";
import { FORMAT } from "./case.ts";
import { Deviation, RunRecord } from "./record.ts";

/** What a protocol finds. Each protocol extends it. */
export const Ruling = z.object({
  outcome: Outcome,
  claims: z.array(Claim),
  warnings: z.array(z.string()).describe("Why the result is weaker than it looks."),
  rounds: z.number().int(),
  stopped: z.string().describe("Why there was no further round."),
  amended: Amended.optional(),
});

export type Ruling = z.infer<typeof Ruling>;

/** What the run adds to a ruling to make a verdict. */
export const Envelope = z.object({
  format: z.literal(FORMAT),
  run: z.string(),
  parent: z.string().nullable().default(null).describe("The run that this one goes on from."),
  state: z.literal("finished"),
  brief: Brief,
  ownChecks: z.array(OwnCheckResult).default([]).describe("Each `--check`, with its result."),
  calls: z.number().int().describe("Every attempt, but no smoke test."),
  deviations: z.array(Deviation),
  record: RunRecord,
  addenda: z.array(Addendum).optional().describe("What the user added later. It is stored apart."),
});

/** What the verdicts of all protocols have in common. */
export type AnyVerdict = Ruling & z.infer<typeof Envelope> & { protocol: string };
