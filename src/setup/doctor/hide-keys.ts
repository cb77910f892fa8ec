import { MASK, maskValue } from "../../evidence/secrets.ts";
import { kindOf } from "../../seats/kinds.ts";
import type { SeatSpec } from "../../seats/spec.ts";

const KEY_NAME = /KEY|TOKEN|SECRET|PASSWORD/i;
/** A shorter value is a switch or a stand-in, and hiding it would garble the words. */
const SHORTEST_KEY = 8;

/**
 * People paste a diagnosis into bug reports, and a seat's error may quote its key. So the values
 * that are at hand are hidden too, even where they have the shape of no known key.
 */
export async function hideKeys<Value>(
  value: Value,
  specs: readonly SeatSpec[],
  env: NodeJS.ProcessEnv,
): Promise<Value> {
  const listed = specs.flatMap((spec) => kindOf(spec).variables?.(spec) ?? []);
  const keys = Object.keys(env)
    .filter((name) => KEY_NAME.test(name) || listed.includes(name))
    .map((name) => env[name]?.trim() ?? "")
    .filter((key) => key.length >= SHORTEST_KEY)
    // One key may be the start of another.
    .sort((a, b) => b.length - a.length);
  const hidden = JSON.stringify(value, (_, part) =>
    typeof part === "string" ? keys.reduce((text, key) => text.replaceAll(key, MASK), part) : part,
  );
  return (await maskValue<Value>(JSON.parse(hidden))).value;
}
