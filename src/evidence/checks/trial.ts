import type { CheckRun, Trial } from "../../ledger/check.ts";

type Run = () => Promise<CheckRun>;

/** The places in which one script can be run. */
export interface Runs {
  change: Run;
  base?: Run;
  /** With none of the project's files. */
  bare?: Run;
}

/** Runs a script as often as it takes to trust its line, in two waves. */
export async function holdTrial({ change, base, bare }: Runs): Promise<Trial> {
  const [first, before] = await Promise.all([change(), base?.()]);
  const trial: Trial = { ...first, ...(before && { base: before }) };
  if (first.ending !== "completed") return trial;

  const printsIt = (run?: CheckRun) => run?.lastLine === first.lastLine;
  const agrees = (run: CheckRun) => run.ending === "completed" && printsIt(run);
  const [second, beforeAgain, without] = await Promise.all([
    change(),
    before?.limit ? undefined : base?.(),
    before && !printsIt(before) ? undefined : bare?.(),
  ]);

  if (!agrees(second)) return { ...trial, flaw: { kind: "flaky", runs: [first, second] } };
  // A base may print a new token each time, where the defect is that the change no longer does.
  if (before && beforeAgain && agrees(before) !== agrees(beforeAgain)) {
    return { ...trial, flaw: { kind: "flaky", runs: [before, beforeAgain] } };
  }
  return printsIt(without) ? { ...trial, flaw: { kind: "not-about-project" } } : trial;
}
