import type { DebateVerdict } from "../../protocols/debate/verdict.ts";
import type { Account } from "../view.ts";

export function debateAccount(_: DebateVerdict): Account {
  throw new Error("The debate is not built yet.");
}
