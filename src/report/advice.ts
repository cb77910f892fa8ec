/** A seat's advice is worded for a paused run. `doctor` and `eval` have no `resume` to offer. */
export function outsideRun(advice: string): string {
  return advice
    .replace(/ \(`--wait`[^)]*\)|, or (?:replace the seat with|use) `--replace OLD=NEW`/g, "")
    .replace(/resume --replace SEAT=|--replace/, "--seat ")
    .replace(/Resume(?: to ask again)?/, "Try again")
    .replace("then resume", "then try again")
    .replace(" .", ".");
}
