import { oneLine, withoutWorkflowCommands } from "../../report/inert.ts";
import { duration } from "../../report/phrases.ts";
import { statusWords } from "../../report/status-tones.ts";
import { clip, wrap } from "../../report/terminal-style.ts";
import type { RunEvent } from "../../runs/request.ts";
import { type Board, emptyBoard, secondsOf, tokensOf, update } from "./board.ts";

const COLUMNS = 80;

/** A seat may read hundreds of files, and the reader of a pipe may be an agent with little room. */
const ACTIVITY_EVERY_MS = 15_000;

/** Turns events into plain lines. Times are the events' own, so a replay gives the same lines. */
export function narrator(): (event: RunEvent) => string {
  const board = emptyBoard();
  const toldAt = new Map<string, number>();
  return (event) => {
    update(board, event);
    if (event.type === "activity") {
      const at = Date.parse(event.at);
      if (at - (toldAt.get(event.call) ?? 0) < ACTIVITY_EVERY_MS) return "";
      toldAt.set(event.call, at);
    }
    const lines = linesFor(event, board).map((line) => `${line}\n`);
    return withoutWorkflowCommands(lines.join(""));
  };
}

function linesFor(event: RunEvent, board: Board): string[] {
  const whole = (text: string) => wrap(oneLine(text), COLUMNS);
  switch (event.type) {
    case "started":
      return whole(`Run ${event.run}`);
    case "sent":
      return whole(`${event.seat}: ${event.step} asked`);
    case "activity":
      return [clip(`${event.seat}: ${event.text}`, COLUMNS)];
    case "answered":
    case "failed": {
      const call = board.calls.get(event.call);
      const ending = event.type === "failed" ? `failed (${event.kind})` : "answered";
      const spent = call ? [duration(secondsOf(call, 0)), tokensOf([call])] : [];
      return whole([`${event.seat}: ${event.step} ${ending}`, ...spent].filter(Boolean).join(", "));
    }
    case "claims":
      return board.claims
        .filter(({ changedAt }) => changedAt === board.showings)
        .map(({ id, status, claim }) => clip(`${id} ${statusWords(status)}: ${claim}`, COLUMNS));
    case "note":
      return whole(event.text);
    default:
      return [];
  }
}
