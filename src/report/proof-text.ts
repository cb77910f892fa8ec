import type { Proof } from "../ledger/proof.ts";

/** What a finding's script showed, in a sentence. Nothing, if it has no script. */
export function proofText({ result, before, after, cause }: Proof): string | undefined {
  switch (result) {
    case "introduced":
      return `Printed ${shortened(before)} before this change, and ${shortened(after)} after it.`;
    case "reproduced":
      return `Reproduced: its script printed ${shortened(after)}.`;
    case "already-there":
      return `The same before this change: its script printed ${shortened(after)} both times.`;
    case "not-reproduced":
      return `Not reproduced: its script printed ${shortened(after)}.`;
    case "inconclusive":
      return `Its script is inconclusive. ${shortened(cause)}.`;
    case "not-run":
      return "Its script was not run.";
    case "none":
      return undefined;
  }
}

export function shortened(line = ""): string {
  const letters = [...line];
  return letters.length > 160 ? `${letters.slice(0, 160).join("")}…` : line || "nothing";
}
