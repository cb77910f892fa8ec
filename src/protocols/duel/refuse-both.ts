import { TribunalError } from "../../system/error.ts";

/** Refuses options that exclude each other. Each is keyed by the name that the user knows. */
export function refuseBoth(options: Record<string, unknown>, next: string): void {
  const given = Object.keys(options).filter((name) => (options[name] ?? false) !== false);
  if (given.length < 2) return;
  throw new TribunalError("usage", `${given.join(" and ")} do not go together.`, next);
}
