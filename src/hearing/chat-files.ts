import { EXTRAS } from "../evidence/snapshot/alias.ts";
import type { Snapshot } from "../evidence/snapshot/snapshot.ts";
import type { SeatSpec } from "../seats/spec.ts";
import { limits } from "../system/limits.ts";
import type { Case } from "./case.ts";
import { ownCheckFile } from "./own-checks.ts";

/** What a line's number takes. */
const NUMBER_WIDTH = 5;

/** Its prompts are pasted into a chat window, which cannot open the snapshot. */
export const isInChat = (spec: SeatSpec) => spec.kind === "manual" && !spec.host;

export interface ChatFiles {
  given: { path: string; text: string; isCut: boolean }[];
  /** The files that did not fit, or not in full. */
  unseen: string[];
}

/** What seats should read first, as they see it. */
export function firstFiles(kase: Case, snapshot: Snapshot): string[] {
  return [...snapshot.named, ...kase.ownChecks.map((check) => `${EXTRAS}/${ownCheckFile(check)}`)];
}

/** The files that go with a pasted prompt: the same in every step of a run. */
export async function chatFiles(kase: Case, snapshot: Snapshot): Promise<ChatFiles> {
  const { change, forChat = [] } = kase.snapshot;
  const held = snapshot.entries.filter(({ kind }) => kind === "file");
  const under = (name: string) =>
    held.filter(({ alias }) => name === "." || `${alias}/`.startsWith(`${name}/`));
  const first = firstFiles(kase, snapshot).flatMap((name) => under(name).map(({ path }) => path));

  const files: ChatFiles = { given: [], unseen: [] };
  // Outside a review, the user chose each file and knows their own chat.
  let room = change ? limits.chatCharacters : limits.briefBytes;
  for (const path of new Set([...first, ...forChat])) {
    const file = await snapshot.source.read(path);
    if (file.kind !== "text") continue;
    const whole = file.text.replaceAll("\r\n", "\n").replace(/\n$/, "");
    const isCut = sizeOf(path, whole) > room;
    if (isCut) files.unseen.push(path);
    // A part of the first file, which in a review is the diff, is better than nothing at all.
    if (isCut && files.given.length > 0) continue;
    const text = isCut ? startOf(whole, room - sizeOf(path, "")) : whole;
    if (isCut && !text) continue;
    files.given.push({ path, text, isCut });
    room -= sizeOf(path, text);
  }
  return files;
}

const sizeOf = (path: string, text: string) =>
  path.length + text.length + NUMBER_WIDTH * text.split("\n").length;

function startOf(text: string, room: number): string {
  const lines = text.split("\n");
  let size = 0;
  const end = lines.findIndex((line) => {
    size += line.length + 1 + NUMBER_WIDTH;
    return size > room;
  });
  return lines.slice(0, end).join("\n");
}
