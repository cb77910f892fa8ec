import {
  appendFileSync,
  closeSync,
  existsSync,
  fdatasyncSync,
  ftruncateSync,
  openSync,
  readFileSync,
} from "node:fs";
import { join } from "node:path";
import { messageOf, TribunalError } from "../system/error.ts";
import { JournalEvent, type NewEvent } from "./events.ts";
import { inStore } from "./store.ts";

/** The append-only record of a run. Only the process that holds the run may open it. */
export interface Journal {
  readonly events: readonly JournalEvent[];
  append(event: NewEvent): void;
  close(): void;
}

/** These only feed the live view, so losing the last of them costs nothing. */
const unsynced = new Set<JournalEvent["type"]>(["activity", "claims", "note", "spawned"]);

const pathIn = (folder: string) => join(folder, "journal.jsonl");

export function openJournal(folder: string, onEvent?: (event: JournalEvent) => void): Journal {
  const { events, bytes } = readWholeLines(folder);
  const file = inStore(() => openSync(pathIn(folder), "a", 0o600));
  let size = bytes;
  return {
    events,
    append(fields) {
      const event = { ...fields, at: new Date().toISOString() };
      const line = `${JSON.stringify(event)}\n`;
      inStore(() => {
        // Drops the torn line that a kill or a full disk may have left.
        ftruncateSync(file, size);
        appendFileSync(file, line);
        if (!unsynced.has(event.type)) fdatasyncSync(file);
      });
      size += Buffer.byteLength(line);
      events.push(event);
      onEvent?.(event);
    },
    close: () => closeSync(file),
  };
}

export function readJournal(folder: string): JournalEvent[] {
  return readWholeLines(folder).events;
}

function readWholeLines(folder: string): { events: JournalEvent[]; bytes: number } {
  const path = pathIn(folder);
  const content = existsSync(path) ? inStore(() => readFileSync(path)) : Buffer.alloc(0);
  const bytes = content.lastIndexOf("\n") + 1;
  const lines = content.toString("utf8", 0, bytes).split("\n").slice(0, -1);
  const events = lines.map((line, index) => {
    try {
      return JournalEvent.parse(JSON.parse(line));
    } catch (cause) {
      const detail = cause instanceof SyntaxError ? messageOf(cause) : "it is no known event";
      throw new TribunalError(
        "store",
        `Line ${index + 1} of ${path} is damaged: ${detail}.`,
        "Restore that line, or delete it and all after it to resume from there.",
        { cause },
      );
    }
  });
  return { events, bytes };
}
