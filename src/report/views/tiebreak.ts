import type { TiebreakVerdict } from "../../protocols/tiebreak/verdict.ts";
import type { Account } from "../view.ts";

export function tiebreakAccount(_: TiebreakVerdict): Account {
  throw new Error("The tiebreak is not built yet.");
}
