import type { Alternative } from "../../report/adr.ts";
import type { ReviewVerdict } from "./verdict.ts";

export function reviewAlternatives({ outcome, claims }: ReviewVerdict): Alternative[] {
  return [
    {
      name: "Merge the change",
      aliases: ["ship", "merge", "yes"],
      isChosen: outcome === "ship",
      reasons: claims
        .filter(({ whenOpen, old }) => whenOpen || old)
        .map(({ falsifier: _, ...finding }) => ({
          ...finding,
          moves: [],
          fate: finding.history === "fixed" ? `It is fixed. ${finding.why}` : finding.why,
        })),
      wrongIf: claims
        .filter(({ standing }) => standing !== "dismissed")
        .map(({ id, scenario }) => `${id} happens: ${scenario}`),
    },
    {
      name: "Do not merge it as it is",
      aliases: ["dont", "dont merge", "no"],
      isChosen: outcome === "dont",
      reasons: claims.filter(({ decisive, standing }) => decisive && standing !== "dismissed"),
    },
  ];
}
