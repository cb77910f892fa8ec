import { TribunalError } from "../system/error.ts";
import type { Criterion } from "./brief.ts";

const NUMBER = String.raw`(?<weight>\d+(?:\.\d+)?|\.\d+)`;
const UNIT = " ?(?:%|percent|points|pts)";
const REST = String.raw`(?:(?:[:,;.] | [-–—] | ?\| ?)(?<description>.+))?$`;

/** `Safety=40`, `Safety: 40%`, `Safety (40%)`, `Safety 40%` or `40% Safety`, and a remark. */
const weighted = [
  `^(?<name>.+?) ?(?:(?<![<>])=|:| [-–—] ) ?${NUMBER}(?:${UNIT})?${REST}`,
  String.raw`^(?<name>.+?) ?[(\[](?:weight:? )?${NUMBER}(?:${UNIT})?[)\]]${REST}`,
  `^(?<name>[^:]*?[^:<>=≤≥ ]),? ${NUMBER}${UNIT}${REST}`,
  `^${NUMBER}${UNIT}:? (?:[-–—] )?(?<name>.+?)(?:: (?<description>.+))?$`,
].map((pattern) => new RegExp(pattern, "i"));

/** Reads a criterion as it is typed after `--criterion`, such as `Safety=40`. */
export function parseCriterion(text: string): Criterion {
  const criterion = readCriterion(text);
  const [, name, weight] = /^([^=<>]*)=([^=]*)$/.exec(text) ?? [];
  if (criterion.weight !== undefined || name === undefined) return criterion;
  return { name: name.trim(), weight: parseWeight(weight?.trim() || "nothing", name.trim()) };
}

/** Reads a criterion from a line of prose, where a weight is one possibility among others. */
export function readCriterion(text: string): Criterion {
  const line = text.replace(/\s+/g, " ").trim();
  const groups = weighted.map((pattern) => pattern.exec(line)?.groups).find(Boolean);
  const { name, weight, description } =
    groups ?? /^(?<name>.+?)(?:: | [-–—] )(?<description>.+)$/.exec(line)?.groups ?? {};
  return {
    name: name ?? line,
    ...(weight && { weight: Number(weight) }),
    ...(description && { description }),
  };
}

export function isWeight(text: string): boolean {
  return new RegExp(`^${NUMBER}(?:e[-+]?\\d+)?(?:${UNIT})?$`, "i").test(text.replace(/\s/g, " "));
}

export function parseWeight(text: string, name: string): number {
  if (isWeight(text)) return Number.parseFloat(text);
  const problem = `The weight of the criterion "${name}" is not a number: ${text}.`;
  throw new TribunalError("input", problem, "Write a weight as 40, 40% or 12.5.");
}
