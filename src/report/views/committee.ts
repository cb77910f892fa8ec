import type { CommitteeVerdict } from "../../protocols/committee/verdict.ts";
import type { Account } from "../view.ts";

export function committeeAccount(_: CommitteeVerdict): Account {
  throw new Error("The committee is not built yet.");
}
