import type { Hearing } from "../../hearing/hearing.ts";
import type { Question } from "../../hearing/question.ts";
import { reworded } from "../../hearing/reword.ts";
import type { Outcome } from "../../ledger/outcome.ts";
import type { Subquestion } from "./matter.ts";
import { onlyAbout } from "./prompts.ts";
import type { PanelRuling } from "./verdict.ts";

/** The hearing as one of several questions has it. Those before it are `settled`. */
export function hearingOf(hearing: Hearing, id: string, settled: readonly PanelRuling[]): Hearing {
  const narrow = <Answer>(question: Question<Answer>): Question<Answer> => ({
    ...question,
    label: `${id}-${question.label ?? question.step}`,
    task: `${onlyAbout(id)}\n\n${question.task}`,
  });
  return {
    ...reworded(hearing, narrow),
    show: (claims) => hearing.show([...settled.flatMap((one) => one.claims), ...claims]),
  };
}

/** A "no" comes first: whatever the user makes of an open question, it still stands. */
const byCaution: Outcome[] = ["dont", "human-call", "decide-after-check", "decided", "ship"];

/** One ruling for the run, from that of each question. */
export function combineRulings(all: readonly (PanelRuling & Subquestion)[]): PanelRuling {
  const rank = ({ outcome }: PanelRuling) => byCaution.indexOf(outcome);
  const cautious = all.reduce((most, next) => (rank(next) < rank(most) ? next : most));
  const longest = all.reduce((most, next) => (next.rounds > most.rounds ? next : most));
  return {
    outcome: cautious.outcome,
    position: null,
    basis: cautious.basis,
    reason: `The run's outcome, ${cautious.outcome}, is the most cautious of the ${all.length}.`,
    recommendation: null,
    questions: all.map(({ id, question, outcome, position, basis, reason, recommendation }) => ({
      ...{ id, question, outcome, position, basis, reason, recommendation },
    })),
    stances: all.flatMap(({ id, stances }) => stances.map((held) => ({ ...held, question: id }))),
    claims: all.flatMap(({ claims }) => claims),
    warnings: all.flatMap(({ id, warnings }) => warnings.map((warning) => `${id}: ${warning}`)),
    rounds: longest.rounds,
    stopped: longest.stopped,
  };
}
