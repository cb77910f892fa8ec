import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  rmdirSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { removeSnapshot } from "../evidence/snapshot/snapshot.ts";
import { ADDENDA_FILE } from "../hearing/addenda.ts";
import type { Case } from "../hearing/case.ts";
import { type RunPlace, saveFile, saveJson } from "../hearing/store.ts";
import { loadProtocol, type Verdict } from "../protocols/catalog.ts";
import { messageOf, TribunalError } from "../system/error.ts";
import { REOPENED } from "./stored.ts";
import { filesOf } from "./view-of.ts";

export async function saveVerdict({ folder }: RunPlace, verdict: Verdict): Promise<void> {
  for (const [name, text] of Object.entries(await filesOf(verdict))) saveFile(folder, name, text);
  // Last, since it is what makes the run finished.
  saveJson(folder, "verdict.json", verdict);
  rmSync(join(folder, REOPENED), { force: true });
}

/**
 * Copies the record to `--out`, and clears away what a final run no longer needs. Doing it twice
 * does no harm, so `resume` can finish what a crash cut short.
 */
export async function deliver(place: RunPlace, kase: Case, verdict: Verdict): Promise<void> {
  const protocol = await loadProtocol(verdict.protocol);
  const isFinal = !protocol.isOpen?.(verdict);
  if (isFinal) await removeSnapshot(place.snapshot);
  if (kase.settings.out) copyRecord(place, kase.settings.out);

  const kept = isFinal ? protocol.keeps?.(protocol.Rules.parse(kase.rules)) : undefined;
  const doomed = kept
    ? recordFiles(place).filter((name) => ![...kept, ADDENDA_FILE].includes(name))
    : [];
  // The case goes last, as it tells a later `resume` that there is more to clear.
  for (const name of doomed.toSorted(
    (a, b) => Number(a === "case.json") - Number(b === "case.json"),
  )) {
    rmSync(join(place.folder, name), { force: true });
  }
}

export function copyRecord(place: RunPlace, out: string): void {
  try {
    const marker = `.run-${place.run}`;
    const has = (name: string) => existsSync(join(out, name));
    // Nothing of the user's or of another run is overwritten.
    const folder = has(marker) || !recordFiles(place).some(has) ? out : join(out, place.run);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, marker), "");
    for (const name of recordFiles(place))
      copyFileSync(join(place.folder, name), join(folder, name));
  } catch (cause) {
    throw new TribunalError(
      "store",
      `The run is stored, but could not be copied to ${out}: ${messageOf(cause)}`,
      `Copy it with \`tribunal resume ${place.run} --out DIR\`.`,
      { cause },
    );
  }
}

const recordFiles = ({ folder }: RunPlace) =>
  readdirSync(folder).filter((name) => !name.startsWith("."));

/** Refuses, before anything is spent, a place that the record could not be copied to. */
export function checkOut(out: string): void {
  let nearest = out;
  while (!existsSync(nearest)) nearest = dirname(nearest);
  try {
    if (!statSync(nearest).isDirectory()) throw new Error(`${nearest} is a file`);
    // Only trying tells: /proc says that root may write there, and then takes nothing.
    rmdirSync(mkdtempSync(join(nearest, ".tribunal-")));
  } catch (cause) {
    const problem = `--out ${out} cannot be written: ${messageOf(cause)}.`;
    throw new TribunalError("usage", problem, "Name a folder that you can write.", { cause });
  }
}
