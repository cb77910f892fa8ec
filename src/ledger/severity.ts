const WORDS = ["nit", "low", "medium", "high", "critical"];

/** A severity from 1 to 5 as every report shows it. A judge's mean is rounded. */
export function severityWord(severity: number): string {
  return WORDS[Math.round(severity) - 1] ?? String(severity);
}
