import type { Amended, Amendment, Shift, Turn } from "../ledger/amendment.ts";
import type { Outcome } from "../ledger/outcome.ts";
import { quote, under } from "./blocks.ts";
import { bracketedPlaces } from "./citation-text.ts";
import { count } from "./phrases.ts";
import type { Block } from "./view.ts";

/** The first sentence of an amended verdict. */
export function whatChanged({ amendments, outcomeBefore, answers, claims }: Amended, now: Outcome) {
  const subject = `Amendment ${amendments.length}`;
  if (now !== outcomeBefore)
    return `${subject} changed the outcome from ${outcomeBefore} to ${now}.`;
  const changes = [
    ...(answers.length > 0 ? [count(answers.length, "answer")] : []),
    ...(claims.length > 0 ? [count(claims.length, "claim")] : []),
  ];
  return changes.length > 0
    ? `${subject} changed ${changes.join(" and ")}. The outcome is still ${now}.`
    : `${subject} changed nothing.`;
}

export function amendmentBlocks(amended: Amended): Block[] {
  const { amendments, answers, claims, replies, onUsersWord } = amended;
  const onWord = ({ id }: Shift) => (onUsersWord.includes(id) ? ", on your word" : "");
  const items = [
    ...answers.map(turnText),
    ...claims.map((shift) => {
      const { id, claim, from, to } = shift;
      return `${id} ${from ? `was ${from}, and is now` : "is new, and"} ${to}${onWord(shift)}: ${claim}`;
    }),
  ];
  const said = replies.map(({ seat, question, text, citations }) =>
    quote(text, `${about(question)}${seat}${bracketedPlaces(citations)}`),
  );
  return [
    ...amendments.map((amendment) => quote(amendment.text, amendmentLabel(amendment))),
    ...under("What changed", items.length > 0 ? [{ kind: "list", items }] : []),
    ...under("What the seats say to it", said),
  ];
}

function turnText({ question, seat, from, to }: Turn): string {
  const held = (position: string | null) => (position === null ? "open" : `"${position}"`);
  const whose = seat === null ? "The answer" : `${seat}'s answer`;
  return `${about(question)}${whose} was ${held(from)}, and is now ${held(to)}.`;
}

const about = (question?: string) => (question ? `${question}, ` : "");

export function amendmentLabel({ number, claim, files, byAgent }: Amendment): string {
  return [
    `Amendment ${number}`,
    claim && `on ${claim}`,
    files.length > 0 && `with ${files.join(", ")}`,
    byAgent && "through an agent",
  ]
    .filter(Boolean)
    .join(", ");
}
