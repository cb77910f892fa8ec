import { z } from "zod";
import { Coverage, Finding, Since } from "./verdict.ts";

/** What a review with `--since` takes over from its parent. It is frozen in the case. */
export const Earlier = Since.extend({
  /** Who had read the part of the change that is not read again. */
  coverage: Coverage.optional(),
  /** Each with the user's latest dismissal. */
  findings: z.array(Finding),
  hasNewBase: z.boolean(),
  lost: z.record(z.string(), z.array(z.string())),
  renames: z.record(z.string(), z.string()),
});

export type Earlier = z.infer<typeof Earlier>;

/** The highest number that an id with each letter has had, in a verdict and the runs before it. */
export function numbersUsed(verdict: { claims: readonly Finding[]; since?: Since }) {
  const used = { ...verdict.since?.used };
  const named = verdict.claims.flatMap((one) => [one, ...one.statements, ...one.checks]);
  for (const { id } of named) {
    const [, letter = "", number] = /^(\D+)(\d+)$/.exec(id) ?? [];
    if (letter) used[letter] = Math.max(used[letter] ?? 0, Number(number));
  }
  return used;
}

/** What was refuted, withdrawn or older than the change ends with its run. */
export const goesOn = ({ standing, history }: Finding) =>
  standing !== "dismissed" || history !== "new";

export function closed(finding: Finding, history: "fixed" | "dismissed", why: string): Finding {
  const { whenOpen = { standing: finding.standing, why: finding.why } } = finding;
  const fix = history === "fixed" ? undefined : finding.fix;
  return { ...finding, history, standing: "dismissed", why, whenOpen, fix };
}

export function reopened({ whenOpen, ...finding }: Finding): Finding {
  return { ...finding, ...whenOpen, history: "open" };
}

export function dismissed(finding: Finding, dismissal: NonNullable<Finding["dismissal"]>) {
  const who = dismissal.byAgent ? "You dismissed it, through an agent" : "You dismissed it";
  return closed({ ...finding, dismissal }, "dismissed", `${who}: ${dismissal.because}`);
}
