import { z } from "zod";
import { FORMAT } from "../hearing/case.ts";
import { Cost, Failure } from "../hearing/events.ts";
import { Rate } from "./rate.ts";

const whole = z.number().int();
const Position = z.string().nullable();

export const Spending = z.object({ calls: whole, cost: Cost });
export type Spending = z.infer<typeof Spending>;

const Tally = z.object({ right: whole, wrong: whole, undecided: whole });

const Score = Tally.extend({
  ...Spending.shape,
  rates: z.object({ right: Rate, wrong: Rate, undecided: Rate, rightWhenDecided: Rate }),
});

export type Score = z.infer<typeof Score>;

const SeatScore = Score.extend({
  name: z.string(),
  family: z.string(),
  abstained: whole.describe("A seat alone has nobody to leave a case to, so these are `wrong`."),
  changes: z
    .object({ toTruth: whole, fromTruth: whole, stillWrong: whole })
    .describe("The cases in which its last position was not its first."),
});

export type SeatScore = z.infer<typeof SeatScore>;

const CaseResult = z.object({
  id: z.string(),
  truth: z.string(),
  seats: z.array(
    Spending.extend({ name: z.string(), first: Position, last: Position }).describe(
      "A position is null where the seat abstained. Calls and cost are those of its first answer.",
    ),
  ),
  position: Position.describe("The verdict's. Null where it left the case to the user."),
  checked: z
    .object({ printed: z.string().nullable(), position: Position })
    .nullable()
    .describe("What the case's own check printed, null if it failed, and whose position that is."),
  ...Spending.shape,
  deviations: whole,
  record: z.string().nullable().describe("The folder of its run. A replay keeps none."),
});

export type CaseResult = z.infer<typeof CaseResult>;

const CaseFailure = Failure.extend({ case: z.string().nullable() });
export type CaseFailure = z.infer<typeof CaseFailure>;

/** Every figure is over the cases in `results`, which are all of them only when it has finished. */
export const Evaluation = z.object({
  format: z.literal(FORMAT),
  state: z.enum(["finished", "paused", "interrupted"]),
  replayed: z.boolean(),
  cases: whole,
  reused: whole.describe("How many of them an earlier command had finished."),
  tribunal: Tally.describe("The counts of `withChecks` if `ceiling` is true, else of `panel`."),
  ceiling: z.boolean(),
  seats: z.array(SeatScore).describe("Each seat alone: its first answers."),
  vote: Score.describe("The commonest first answer. A tie goes to the seat that was named first."),
  panel: Score,
  withChecks: Score.nullable().describe("A ceiling: the cases' own checks settled what was left."),
  splits: z.object({
    bestSeat: z.string(),
    errorsFlagged: Rate.describe("Of the best seat's errors, those where first answers differed."),
    falseAlarms: Rate.describe("The same, of its right answers."),
  }),
  ...Spending.shape,
  failures: z.array(CaseFailure).describe("Why it is paused."),
  results: z.array(CaseResult),
});

export type Evaluation = z.infer<typeof Evaluation>;
