import { readFileSync } from "node:fs";
import { readJournal } from "../hearing/journal.ts";
import { amendedCase, specOf } from "../hearing/live-run.ts";
import { inStore, placeOf, storeFolder } from "../hearing/store.ts";
import { loadCase } from "../runs/stored.ts";
import type { Unfinished } from "../runs/unfinished.ts";

export interface HostTurn {
  seat: string;
  prompt: string;
}

/** The prompt that waits for the agent. Any other manual seat is the user's to answer. */
export function hostTurn({ run, failures }: Unfinished): HostTurn | undefined {
  const place = placeOf(storeFolder(process.env), run);
  for (const { kind, seat, prompt } of failures) {
    if (kind !== "waiting" || !seat || !prompt) continue;
    const spec = specOf(amendedCase(loadCase(place), readJournal(place.folder)).seating, seat);
    if (spec.kind === "manual" && spec.host) {
      return { seat, prompt: inStore(() => readFileSync(prompt, "utf8")) };
    }
  }
  return undefined;
}
