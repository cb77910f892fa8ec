import { dismissOptions } from "../options/decisions.ts";
import { checkOptions } from "../options/option.ts";
import { checkWords } from "../options/users-word.ts";
import { TribunalError } from "../system/error.ts";
import { addToRun, finishedRun, type WordOptions } from "./add-to-run.ts";
import { claimOf } from "./show-claim.ts";

/** Records that a review's finding is not to block. Later runs of its line go by that. */
export async function dismiss(run: string, id: string, because: string, options: WordOptions = {}) {
  const reason = checkWords("The reason (--because)", because);
  const wanted = checkWords("The finding's id", id);
  const { byAgent } = checkOptions(dismissOptions, { byAgent: options.byAgent });
  const { place, verdict } = await finishedRun(run, options);
  if (verdict.protocol !== "review") {
    const problem = `Run ${place.run} is a ${verdict.protocol}, and only a review's findings can be dismissed.`;
    throw new TribunalError("usage", problem, "Record your judgment with `tribunal decide`.");
  }

  const { id: claim } = claimOf(verdict, wanted);
  const finding = verdict.claims.find((one) => one.id === claim);
  if (finding?.standing === "dismissed" && finding.history !== "dismissed") {
    const next = "There is nothing to dismiss. Check the id.";
    throw new TribunalError("usage", `${claim} no longer stands. ${finding.why}`, next);
  }
  return addToRun(place, { kind: "dismissal", claim, because: reason }, { ...options, byAgent });
}
