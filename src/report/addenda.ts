import type { Addendum } from "../hearing/addenda.ts";
import { listOf } from "./phrases.ts";

/** What the user added to a run, in a sentence or two. */
export function addendumText(addendum: Addendum): string {
  const when = `${addendum.at.slice(0, 10)}${addendum.byAgent ? ", through an agent" : ""}`;
  switch (addendum.kind) {
    case "decision":
      return `Decided on "${addendum.choice}" (${when}): ${addendum.because}`;
    case "dismissal":
      return `Dismissed ${addendum.claim} (${when}): ${addendum.because}`;
    case "retro": {
      const { held, claims, lesson } = addendum;
      const settled = Object.entries(claims).map(([id, isTrue]) => `${id} was ${isTrue}`);
      const sentences = [
        held !== undefined && (held ? "It held." : "It did not hold."),
        settled.length > 0 && `${listOf(settled)}.`,
        lesson && `Lesson: ${lesson}`,
      ];
      return `Looked back (${when}): ${sentences.filter(Boolean).join(" ")}`;
    }
  }
}
