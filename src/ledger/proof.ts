import { z } from "zod";
import { troubleWith, whatItDid } from "./check.ts";
import type { Wager } from "./claim.ts";
import { lineOf, resultOf } from "./wagers.ts";

/** The strongest first. */
const ProofResult = z.enum([
  "introduced",
  "reproduced",
  "already-there",
  "not-reproduced",
  "inconclusive",
  "not-run",
  "none",
]);

/** What a finding's script showed, before the change and after it. */
export const Proof = z.object({
  result: ProofResult,
  before: z.string().optional().describe("Its last line before the change, if it ran to its end."),
  after: z.string().optional().describe("Its last line with the change."),
  cause: z.string().optional().describe("Why it is inconclusive."),
});

export type Proof = z.infer<typeof Proof>;

export function proofOf(wager: Wager | undefined): Proof {
  if (!wager?.run) return { result: wager ? "not-run" : "none" };
  const { run } = wager;
  const before = run.base?.ending === "completed" ? run.base.lastLine : undefined;
  const lines = { before, after: run.ending === "completed" ? run.lastLine : undefined };

  const line = lineOf(wager);
  if (line === "expect") {
    if (before === undefined) return { result: "reproduced", ...lines };
    return { result: before === run.lastLine ? "already-there" : "introduced", ...lines };
  }
  if (line || resultOf(wager) === "opponent-won") return { result: "not-reproduced", ...lines };
  const cause = troubleWith(run) ?? `It ${whatItDid(run)}, which decides nothing`;
  return { result: "inconclusive", ...lines, cause };
}

export const showsDefect = ({ result }: Proof) =>
  result === "introduced" || result === "reproduced";

export function strongest(wagers: readonly Wager[]): Wager | undefined {
  const rank = (wager: Wager) => ProofResult.options.indexOf(proofOf(wager).result);
  return wagers.toSorted((a, b) => rank(a) - rank(b))[0];
}
