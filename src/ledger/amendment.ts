import { z } from "zod";
import { CheckedCitation } from "./citation.ts";
import { Outcome } from "./outcome.ts";

/** A fact or a question that the user put to the seats after their verdict. */
export const Amendment = z.object({
  number: z.number().int(),
  text: z.string(),
  claim: z.string().optional().describe("The claim or finding that it is about."),
  files: z.array(z.string()).describe("What came with it, by its path in the project or its name."),
  round: z.number().int().describe("The round that it bought."),
  at: z.string(),
  byAgent: z.boolean().describe("It came through an agent, as the user's word."),
});

const Shift = z.object({
  id: z.string(),
  claim: z.string(),
  from: z.string().nullable().describe("Null for a new claim."),
  to: z.string(),
});

const Turn = z.object({
  seat: z.string().nullable().describe("Null for the panel's own answer."),
  question: z.string().optional().describe("Its id, where the brief asks several."),
  from: z.string().nullable(),
  to: z.string().nullable(),
});

const Reply = z.object({
  seat: z.string(),
  question: z.string().optional().describe("Its id, where the brief asks several."),
  text: z.string(),
  citations: z.array(CheckedCitation),
});

/** What the latest amendment changed. */
export const Amended = z.object({
  amendments: z.array(Amendment).describe("Those of all earlier runs too, oldest first."),
  outcomeBefore: Outcome,
  answers: z.array(Turn).describe("The positions that changed."),
  claims: z.array(Shift).describe("Claims that are new, or that stand otherwise than before."),
  replies: z.array(Reply).describe("What each seat says to the user."),
  onUsersWord: z.array(z.string()).describe("Claims that stand or fell on an amendment's word."),
});

export type Amendment = z.infer<typeof Amendment>;
export type Shift = z.infer<typeof Shift>;
export type Turn = z.infer<typeof Turn>;
export type Reply = z.infer<typeof Reply>;
export type Amended = z.infer<typeof Amended>;

/** The name of the amendments among a snapshot's extras. */
export const AMENDMENTS_FILE = "amendments.md";
