import { decideOptions, retroOptions } from "../options/decisions.ts";
import { checkOptions, type Given } from "../options/option.ts";
import { checkWords } from "../options/users-word.ts";
import { loadProtocol } from "../protocols/catalog.ts";
import { alternativeMeant } from "../report/adr.ts";
import { TribunalError } from "../system/error.ts";
import { addToRun, finishedRun } from "./add-to-run.ts";
import type { StoreOptions } from "./request.ts";
import { claimOf } from "./show-claim.ts";

export type DecideOptions = Given<typeof decideOptions> & StoreOptions & { because: string };
export type RetroOptions = Given<typeof retroOptions> & StoreOptions;

/** Records what the user decided, which need not be what the verdict says, or one of its options. */
export async function decide(run: string, choice: string, options: DecideOptions) {
  const typed = checkWords("The choice", choice);
  const because = checkWords("The reason (--because)", options?.because);
  const { byAgent } = checkOptions(decideOptions, options);
  const { place, verdict } = await finishedRun(run, options);
  const alternatives = (await loadProtocol(verdict.protocol)).alternatives?.(verdict) ?? [];
  const { name = typed } = alternativeMeant(alternatives, typed) ?? {};
  return addToRun(place, { kind: "decision", choice: name, because }, { ...options, byAgent });
}

/** Records how a run's decision, and any of its claims, turned out. */
export async function retro(run: string, options: RetroOptions = {}) {
  const { held, claims: named = {}, lesson } = checkOptions(retroOptions, options);
  if (held === undefined && lesson === undefined && Object.keys(named).length === 0) {
    const next = "Give --held yes or no, --claim ID=true or false, or --lesson.";
    throw new TribunalError("usage", `Say how run ${run} turned out.`, next);
  }
  const { place, verdict } = await finishedRun(run, options);
  const claims: Record<string, boolean> = {};
  for (const [typed, isTrue] of Object.entries(named)) {
    const { id } = claimOf(verdict, typed);
    if (claims[id] === !isTrue) {
      throw new TribunalError("usage", `${id} is given as both true and false.`, "Give it once.");
    }
    claims[id] = isTrue;
  }
  return addToRun(place, { kind: "retro", held, claims, lesson }, options);
}
