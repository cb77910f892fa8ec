import { resolve } from "node:path";
import type { Settings } from "../hearing/case.ts";
import { SEAT_MARKER } from "../seats/environment.ts";
import { TribunalError } from "../system/error.ts";
import type { RunOptions } from "./options.ts";

/** Node's timers end at about 24 days. */
const LONGEST_TIMEOUT = 86_400;

/** The settings that the options give, checked. */
export function settingsOf(options: RunOptions): Partial<Settings> {
  const { timeout, maxCalls, maxCost, runChecks, sandbox, smokeTest, out, failOn } = options;
  if (timeout !== undefined && !(timeout > 0 && timeout <= LONGEST_TIMEOUT)) {
    throw badNumber("--timeout", timeout, `seconds, above 0 and at most ${LONGEST_TIMEOUT}`);
  }
  if (maxCalls !== undefined && !(Number.isInteger(maxCalls) && maxCalls >= 0)) {
    throw badNumber("--max-calls", maxCalls, "a whole number");
  }
  if (maxCost !== undefined && !(Number.isFinite(maxCost) && maxCost >= 0)) {
    throw badNumber("--max-cost", maxCost, "an amount in US dollars");
  }
  const settings = { timeoutSeconds: timeout, maxCalls, maxCost, runChecks, sandbox, smokeTest };
  const given = Object.entries({
    ...settings,
    failOn,
    out: out === undefined ? out : resolve(out),
  });
  return Object.fromEntries(given.filter(([, value]) => value !== undefined));
}

export function badNumber(flag: string, value: number, wanted: string): TribunalError {
  return new TribunalError("usage", `${flag} cannot be ${value}.`, `Give ${wanted}.`);
}

/** A seat that convenes its own hearing could multiply calls without end. */
export function refuseRecursion(env: NodeJS.ProcessEnv): void {
  if (!env[SEAT_MARKER]) return;
  const problem = "Tribunal was started by one of its own seats, and refuses to nest.";
  throw new TribunalError("usage", problem, "Answer the prompt yourself.");
}
