import { z } from "zod";
import type { Failure } from "./events.ts";

/** What Tribunal can do about a failure. Each front end words these for its own user. */
export const Remedy = z.enum([
  "retry",
  "resend",
  "wait",
  "replace",
  "answer",
  "timeout",
  "maxCalls",
  "maxCost",
]);

export type Remedy = z.infer<typeof Remedy>;

const usual: Partial<Record<Failure["kind"], Remedy[]>> = {
  quota: ["retry", "wait", "replace"],
  "rate-limit": ["retry", "wait", "replace"],
  timeout: ["retry", "timeout", "replace"],
  "wrong-model": ["replace", "retry"],
  budget: ["maxCost"],
  waiting: ["answer"],
  "snapshot-changed": ["retry"],
  store: ["retry"],
};

/** A failure with its remedies, the best first: its own, or else those of its kind. */
export function withRemedies(failure: Failure): Failure {
  const { kind, seat, needsResend, remedies = usual[kind] ?? ["retry", "replace"] } = failure;
  const possible = remedies
    .filter((remedy) => remedy !== "replace" || seat !== null)
    .map((remedy) => (remedy === "retry" && needsResend ? "resend" : remedy));
  return { ...failure, remedies: possible };
}
