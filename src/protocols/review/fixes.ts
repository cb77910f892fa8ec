import type { Hearing } from "../../hearing/hearing.ts";
import { finishAll } from "../../hearing/pause.ts";
import { troubleWith, whatItDid } from "../../ledger/check.ts";
import type { Statement, Wager } from "../../ledger/claim.ts";
import type { Entry, Ledger } from "../../ledger/ledger.ts";
import { proofOf } from "../../ledger/proof.ts";
import { fateOf } from "../../ledger/status.ts";
import { lineOf, printed } from "../../ledger/wagers.ts";
import { scriptOf } from "./standing.ts";
import type { Fix } from "./verdict.ts";

/** The best fix of each finding that has one, by its id. A bad fix costs its finding nothing. */
export async function tryFixes(hearing: Hearing, ledger: Ledger): Promise<Map<string, Fix>> {
  const bestOf = async (entry: Entry): Promise<[string, Fix][]> => {
    const proposed = entry.statements
      .filter((made) => (fateOf(ledger, entry, made) ?? "old") === "old")
      .flatMap(({ fix }) => fix ?? []);
    const script = scriptOf(ledger, entry);
    const fixes = await finishAll(proposed.map((fix) => tryFix(hearing, fix, script)));
    const [best] = fixes.toSorted((a, b) => merit(b) - merit(a));
    return best ? [[entry.id, best]] : [];
  };
  return new Map((await finishAll(ledger.entries.map(bestOf))).flat());
}

const merit = ({ tested, patch, problem }: Fix) =>
  Number(tested) + Number(patch !== null) + Number(!problem);

async function tryFix(
  hearing: Hearing,
  { summary, edits }: NonNullable<Statement["fix"]>,
  script: Wager | undefined,
): Promise<Fix> {
  const untested = { summary, patch: null, tested: false };
  if (edits.length === 0) return untested;

  // Only a script that showed the defect can show that it is gone.
  const test = script && lineOf(script) === "expect" ? script : undefined;
  const trial = await hearing.tryFix(edits, test?.check);
  if (!trial.applies) return { ...untested, problem: trial.why };
  const { patch, run } = trial;
  if (!test || !run) return { ...untested, patch };

  const { before, after } = proofOf(test);
  const goodLines = [test.check.otherwise, before].filter((line) => line !== after);
  if (goodLines.some((line) => printed(run, line))) return { summary, patch, tested: true };
  const problem = `The script was run with the fix. ${troubleWith(run) ?? `It ${whatItDid(run)}`}.`;
  return { ...untested, patch, problem };
}
