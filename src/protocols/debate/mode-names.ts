export const modeNames = [
  "adversarial",
  "socratic",
  "steelman",
  "red-team",
  "synthesis",
  "postmortem",
] as const;

export type ModeName = (typeof modeNames)[number];
