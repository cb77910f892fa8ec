import type { DuelVerdict } from "../../protocols/duel/verdict.ts";
import type { Account } from "../view.ts";

export function duelAccount(_: DuelVerdict): Account {
  throw new Error("The duel is not built yet.");
}
