import { maskValue } from "../evidence/secrets.ts";
import { type Addendum, type AddendumOf, appendAddendum } from "../hearing/addenda.ts";
import { findRun, type RunPlace, storeFolder } from "../hearing/store.ts";
import { isByAgent } from "../options/users-word.ts";
import type { Verdict } from "../protocols/catalog.ts";
import { TribunalError } from "../system/error.ts";
import { refuseRecursion, type StoreOptions } from "./request.ts";
import { stateOf } from "./stored.ts";

export interface WordOptions extends StoreOptions {
  /** An agent passes on the user's word, and the record says so. */
  byAgent?: boolean;
}

/** A run that has its verdict. Nothing can be added to any other. */
export async function finishedRun(
  run: string,
  { env = process.env }: StoreOptions = {},
): Promise<{ place: RunPlace; verdict: Verdict }> {
  const place = findRun(storeFolder(env), run);
  const verdict = await stateOf(place);
  if (verdict.state === "finished") return { place, verdict };
  const command = `tribunal ${verdict.state === "running" ? "wait" : "resume"} ${place.run}`;
  const problem = `Run ${place.run} is ${verdict.state}, and has no verdict yet.`;
  throw new TribunalError("usage", problem, `Finish it first, with \`${command}\`.`);
}

/** Keeps the user's word beside a verdict, with its secrets masked. */
export async function addToRun<Kind extends Addendum["kind"]>(
  place: RunPlace,
  said: { kind: Kind } & Omit<AddendumOf<Kind>, "at" | "byAgent">,
  options: WordOptions,
): Promise<AddendumOf<Kind> & { run: string }> {
  refuseRecursion(options.env ?? process.env);
  const { value } = await maskValue(said);
  const stamp = { at: new Date().toISOString(), byAgent: isByAgent(options) };
  const addendum = { ...value, ...stamp } as unknown as AddendumOf<Kind>;
  appendAddendum(place.folder, addendum);
  return { run: place.run, ...addendum };
}
