import type { Hearing } from "../../hearing/hearing.ts";
import type { Outcome } from "../../ledger/outcome.ts";
import type { Details, Item, Kind, Marks } from "./item.ts";
import type { Debater, Judgement, Result } from "./verdict.ts";

/** All that tells one way of debating from another. `holdDebate` does the rest. */
export interface Mode<Found extends Result = Result> {
  /** What each role is told, by its name. Seats take them in order, and then from the top. */
  roles: Readonly<Record<string, string>>;
  /** Gives out the roles in another way. */
  cast?(hearing: Hearing): Promise<Debater[]>;
  /** With a winner, the roles are sides, and the judge reads them in both orders. */
  hasWinner: boolean;
  /** Why it has two rounds and no other number, if so. */
  fixedRounds?: string;
  /** Packets that every debater and judge gets. */
  exhibits?: string;
  opening: Round;
  /** Every round after the first. */
  reply: Round;
  judging: Judging;
  conclude(debate: Judged): Conclusion<Found>;
}

export interface Round {
  step: string;
  task: string;
  /** The fields of the answer. */
  slots: Readonly<Record<string, Slot>>;
  /** A seat is asked even if it has nothing to answer. */
  always?: true;
  /** A seat is not told its role again, as the task is the same for all. */
  roleless?: true;
  /** The heading over the others' latest items, where a seat builds on them and does not reply. */
  othersTitle?: string;
}

/** A list of items in an answer. Each has a claim and citations. */
export interface Slot {
  kind: Kind;
  details?: readonly (keyof Details)[];
  /** Exactly one item, and no list. */
  single?: true;
  /** Each names, as `id`, an item that the seat is to answer. */
  answers?: true;
  /** Each may name further items. */
  restsOn?: true;
}

export interface Judging {
  task: string;
  /** The lists of the judge's answer. */
  rubrics: Readonly<Record<string, Rubric>>;
}

export interface Rubric {
  kind: Kind;
  /** From 0 to 10, except that severity is from 1 to 5. */
  marks: readonly string[];
  score(marks: Marks): number;
  /** The judge also puts each item in one of these classes. */
  ratings?: readonly string[];
  /** The judge also says why, in a sentence. */
  remark?: true;
}

export interface Judged {
  debaters: readonly Debater[];
  /** With their marks, scores and duplicates. */
  items: readonly Item[];
  judgements: readonly Judgement[];
}

export interface Conclusion<Found extends Result> {
  outcome: Outcome;
  winner: string | null;
  result: Found;
}
