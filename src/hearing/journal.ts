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
  /** Returns once the event is on disk. */
  append(event: NewEvent): void;
  /** For an event that no verdict depends on. It is not synced, and never fails the run. */
  mention(event: NewEvent): void;
  close(): void;
}

const pathIn = (folder: string) => join(folder, "journal.jsonl");

export function openJournal(folder: string, onEvent?: (event: JournalEvent) => void): Journal {
  const { events, bytes } = readWholeLines(folder);
  const file = inStore(() => openSync(pathIn(folder), "a", 0o600));
  let size = bytes;
  let isOpen = true;

  function write(fields: NewEvent, { sync }: { sync: boolean }): void {
    const event = { ...fields, at: new Date().toISOString() };
    const line = `${JSON.stringify(event)}\n`;
    inStore(() => {
      // Drops the torn line that a kill or a full disk may have left.
      ftruncateSync(file, size);
      appendFileSync(file, line);
      if (sync) fdatasyncSync(file);
    });
    size += Buffer.byteLength(line);
    events.push(event);
    onEvent?.(event);
  }

  return {
    events,
    append: (event) => write(event, { sync: true }),
    mention(event) {
      try {
        if (isOpen) write(event, { sync: false });
      } catch {
        // The next append meets the same fault, and reports it.
      }
    },
    close() {
      isOpen = false;
      closeSync(file);
    },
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
