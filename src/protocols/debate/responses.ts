import type { Move } from "../../ledger/claim.ts";
import { type Item, isGrounded, isInPlay } from "./item.ts";

/** Gives each item the moves that were made on it, and the status that follows from them. */
export function withResponses(items: readonly Item[]): Item[] {
  const responsesTo = ({ id }: Item) =>
    items.filter((other) => other.answers === id && other.details.move && isInPlay(other));

  function statusOf(item: Item): Item["status"] {
    const responses = responsesTo(item);
    const attacks = responses.filter(({ details }) => details.move === "attack");
    const isAdmitted = (attack: Item) =>
      responsesTo(attack).some(
        ({ seats, details }) => details.move === "concede" && seats[0] === item.seats[0],
      );
    if (attacks.some(isAdmitted)) return "overturned";
    if (attacks.length > 0) return "surviving-dissent";
    return responses.length > 0 ? "conceded" : item.status;
  }

  return items.map((item) => ({
    ...item,
    status: statusOf(item),
    moves: responsesTo(item).map((response) => moveOf(response, item)),
  }));
}

function moveOf(response: Item, target: Item): Move {
  const { seats, round, details, claim: reason, citations } = response;
  const made = { seat: seats[0] ?? "", round, reason, citations };
  if (details.move === "attack") return { ...made, move: "attack" };
  const sawEvidence = isGrounded(response) || isGrounded(target);
  return { ...made, move: "concede", movedBy: sawEvidence ? "evidence" : "argument" };
}
