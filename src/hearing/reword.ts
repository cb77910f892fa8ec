import type { Hearing } from "./hearing.ts";
import type { Question } from "./question.ts";

/** The same hearing, in which every question passes through `reword` first. */
export function reworded(
  hearing: Hearing,
  reword: <Answer>(question: Question<Answer>) => Question<Answer>,
): Hearing {
  return {
    ...hearing,
    ask: (question) => hearing.ask(reword(question)),
    askAll: (questions) => hearing.askAll(questions.map(reword)),
    tryAsk: (question) => hearing.tryAsk(reword(question)),
    tryAskAll: (questions) => hearing.tryAskAll(questions.map(reword)),
    isAnswered: (question) => hearing.isAnswered(reword(question)),
  };
}
