import type { ReviewVerdict } from "../../protocols/review/verdict.ts";
import type { Account } from "../view.ts";

export function reviewAccount(_: ReviewVerdict): Account {
  throw new Error("The review is not built yet.");
}
