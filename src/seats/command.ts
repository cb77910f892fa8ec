import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Exit } from "../system/process.ts";
import { seatEnvironment } from "./environment.ts";
import { failure } from "./failure-words.ts";
import { exitFailure, lastWords, overflowed, runSeatProgram, withCallFolder } from "./program.ts";
import type { Seat, SeatReply } from "./seat.ts";
import type { SpecOf } from "./spec.ts";

/** Any program that reads a prompt on stdin and prints its answer. */
export function commandSeat(spec: SpecOf<"command">, env: NodeJS.ProcessEnv): Seat {
  const [command = "", ...args] = spec.command;
  const listed = seatEnvironment(env, spec.env ?? []);

  return {
    name: spec.name,
    family: spec.family,
    model: spec.model,
    ask: ({ step, prompt, schema, cwd, signal, onSpawn }) =>
      withCallFolder(async (folder) => {
        const schemaFile = join(folder, "schema.json");
        await writeFile(schemaFile, JSON.stringify(schema));
        const env = { ...listed, TRIBUNAL_STEP: step, TRIBUNAL_SCHEMA: schemaFile };
        const exit = await runSeatProgram({
          command,
          args,
          cwd,
          env,
          input: prompt,
          signal,
          onSpawn,
        });
        return replyOf(command, exit);
      }),
  };
}

function replyOf(command: string, { ending, code, stdout, stderr }: Exit): SeatReply {
  if (ending === "aborted") return failure("timeout", lastWords(stderr));
  if (ending === "overflowed") return overflowed(command);
  if (ending === "not-found") {
    const next = "Install it, or correct the seat's `command` in the config.";
    return { kind: "not-installed", message: `The command ${command} was not found.`, next };
  }
  if (code === 0) return { kind: "answer", text: stdout, diagnostics: stderr };
  const failed = exitFailure(command, code, stderr.trim() || stdout);
  return failed.kind === "crashed"
    ? { ...failed, next: "If it recurs, mend the command." }
    : failed;
}
