import type { Proof } from "../ledger/proof.ts";

/** What a finding's script showed, in a sentence. Nothing, if it has no script. */
export function proofText({ result, before, after, cause }: Proof): string | undefined {
  switch (result) {
    case "introduced":
      return `Printed ${shown(before)} before this change, and ${shown(after)} after it.`;
    case "reproduced":
      return `Reproduced: its script printed ${shown(after)}.`;
    case "already-there":
      return `The same before this change: its script printed ${shown(after)} both times.`;
    case "not-reproduced":
      return `Not reproduced: its script printed ${shown(after)}.`;
    case "inconclusive":
      return `Its script is inconclusive. ${shortened(cause)}.`;
    case "not-run":
      return "Its script was not run.";
    case "none":
      return undefined;
  }
}

/** Several words would run into the sentence around them. */
const shown = (line = "") => (/\s/.test(line) ? `"${shortened(line)}"` : shortened(line));

export function shortened(line = ""): string {
  const letters = [...line];
  return letters.length > 160 ? `${letters.slice(0, 160).join("")}…` : line || "nothing";
}
