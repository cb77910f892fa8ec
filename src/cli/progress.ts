import type { RunEvent } from "../library/options.ts";
import { oneLine, withoutWorkflowCommands } from "../report/inert.ts";

export interface Progress {
  show(event: RunEvent): void;
  stop(): void;
}

export async function startProgress(stream: NodeJS.WriteStream): Promise<Progress> {
  return {
    show(event) {
      const line = lineFor(event);
      if (line) stream.write(`${withoutWorkflowCommands(oneLine(line))}\n`);
    },
    stop() {},
  };
}

function lineFor(event: RunEvent): string | undefined {
  switch (event.type) {
    case "started":
      return `Run ${event.run}`;
    case "sent":
      return `${event.seat}: ${event.step} asked`;
    case "answered":
      return `${event.seat}: ${event.step} answered`;
    case "failed":
      return `${event.seat}: ${event.step} failed (${event.kind})`;
    case "note":
      return event.text;
    default:
      return undefined;
  }
}
