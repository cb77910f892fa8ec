import type { RunEvent } from "../runs/request.ts";
import { emptyBoard, update } from "./live/board.ts";
import { drawFrame, drawHeader, TICK_MS, type Window } from "./live/frame.ts";
import { narrator } from "./live/lines.ts";
import { repaint } from "./live/repaint.ts";
import { screenOf } from "./output.ts";

export interface Progress {
  show(event: RunEvent): void;
  stop(): void;
}

/** Shows a run from its events: redrawn in place on a terminal, and as plain lines elsewhere. */
export async function startProgress(stream: NodeJS.WriteStream): Promise<Progress> {
  const narrate = narrator();
  const plain: Progress = { show: (event) => void stream.write(narrate(event)), stop() {} };
  return stream.isTTY && process.env.TERM !== "dumb" ? liveView(stream, plain) : plain;
}

function liveView(stream: NodeJS.WriteStream, plain: Progress): Progress {
  const board = emptyBoard();
  let timer: NodeJS.Timeout | undefined;
  let shown = "";

  function draw(): void {
    const frame = repaint(drawFrame(board, Date.now(), windowOf(stream)));
    if (frame !== shown) stream.write(frame);
    shown = frame;
  }

  return {
    show(event) {
      // Until the run starts, the notice and its question need the terminal.
      if (!timer && event.type !== "started") return plain.show(event);
      update(board, event);
      timer ??= setInterval(draw, TICK_MS).unref();
    },
    stop() {
      if (!timer) return;
      clearInterval(timer);
      stream.write(`${repaint([])}${drawHeader(board, Date.now(), windowOf(stream))}\n\n`);
    },
  };
}

/** The last column is left free, as is a row for the cursor. */
function windowOf(stream: NodeJS.WriteStream): Window {
  const { columns, colour } = screenOf(stream);
  const rows = Math.max(1, (stream.rows || 24) - 2);
  return { columns: Math.min(columns, stream.columns || 80) - 1, rows, colour };
}
