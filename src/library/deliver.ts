import { copyFileSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { removeSnapshot } from "../evidence/snapshot/snapshot.ts";
import { protocols, type Verdict } from "../protocols/catalog.ts";
import { filesOf } from "../report/view-of.ts";
import type { Case } from "../run/case.ts";
import { type RunPlace, saveFile, saveJson } from "../run/store.ts";
import { messageOf, TribunalError } from "../system/error.ts";
import { markerOf, outFolder } from "./settings.ts";

export function saveVerdict({ folder }: RunPlace, verdict: Verdict): void {
  for (const [name, text] of Object.entries(filesOf(verdict))) saveFile(folder, name, text);
  // Last, since it is what makes the run finished.
  saveJson(folder, "verdict.json", verdict);
}

/**
 * Copies the record to `--out`, and clears away what a final run no longer needs. Doing it twice
 * does no harm, so `resume` can finish what a crash cut short.
 */
export async function deliver(place: RunPlace, kase: Case, verdict: Verdict): Promise<void> {
  const protocol = protocols[kase.protocol];
  const isFinal = !protocol.isOpen?.(verdict);
  if (isFinal) await removeSnapshot(place.snapshot);
  if (kase.settings.out) copyRecord(place, kase.settings.out);

  const kept = isFinal ? protocol.keeps?.(protocol.Rules.parse(kase.rules)) : undefined;
  const doomed = kept ? recordFiles(place).filter((name) => !kept.includes(name)) : [];
  // The case goes last, as it tells a later `resume` that there is more to clear.
  for (const name of doomed.toSorted((a, b) => Number(a === "case.json") - Number(b === "case.json"))) {
    rmSync(join(place.folder, name), { force: true });
  }
}

export function copyRecord(place: RunPlace, out: string): void {
  try {
    const folder = outFolder(out, place.run);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, markerOf(place.run)), "");
    for (const name of recordFiles(place)) copyFileSync(join(place.folder, name), join(folder, name));
  } catch (cause) {
    throw new TribunalError(
      "store",
      `The verdict is stored, but could not be copied to ${out}: ${messageOf(cause)}`,
      `Copy it with \`tribunal resume ${place.run} --out DIR\`.`,
      { cause },
    );
  }
}

const recordFiles = ({ folder }: RunPlace) => readdirSync(folder).filter((name) => !name.startsWith("."));
