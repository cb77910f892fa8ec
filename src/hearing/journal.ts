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
import type { z } from "zod";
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
  const { values: events, bytes } = readEvents(folder);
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
  return readEvents(folder).values;
}

function readEvents(folder: string) {
  const next = "Restore that line, or delete it and all after it to resume from there.";
  return readWholeLines(pathIn(folder), JournalEvent, next);
}

/** The JSON lines of a file that is only appended to, without a torn last one, and their size. */
export function readWholeLines<T>(path: string, schema: z.ZodType<T>, next: string) {
  const content = existsSync(path) ? inStore(() => readFileSync(path)) : Buffer.alloc(0);
  const bytes = content.lastIndexOf("\n") + 1;
  const lines = content.toString("utf8", 0, bytes).split("\n").slice(0, -1);
  const values = lines.map((line, index) => {
    try {
      return schema.parse(JSON.parse(line));
    } catch (cause) {
      const detail = cause instanceof SyntaxError ? messageOf(cause) : "it is no known event";
      const problem = `Line ${index + 1} of ${path} is damaged: ${detail}.`;
      throw new TribunalError("store", problem, next, { cause });
    }
  });
  return { values, bytes };
}
