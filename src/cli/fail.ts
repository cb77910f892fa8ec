import { CommanderError } from "commander";
import { inert, withoutWorkflowCommands } from "../report/inert.ts";
import { messageOf, TribunalError } from "../system/error.ts";
import { shellWord } from "../system/shell-word.ts";
import { exitStatus } from "./exit-status.ts";

/** Reports an error that ends the command. With `--json`, stdout gets it too. */
export function fail(error: unknown): void {
  const { status, ...problem } = explain(error);
  process.exitCode = status;
  if (wantsJson(process.argv)) process.stdout.write(`${JSON.stringify({ error: problem })}\n`);
  // Commander has already shown the help in place of a message.
  if (error instanceof CommanderError && error.code === "commander.help") return;
  process.stderr.write(withoutWorkflowCommands(inert(`${problem.message}\n${problem.next}\n`)));
}

function explain(error: unknown) {
  if (error instanceof TribunalError) {
    const { code, message, flags } = error;
    const next = flags ? `${error.next}\n  ${commandWith(flags)}` : error.next;
    return { status: exitStatus.usage, code, message, next };
  }
  if (error instanceof CommanderError) {
    const message = error.message.replace(/^error: (.)/, (_, first) => first.toUpperCase());
    const next = "See `tribunal --help`, or `tribunal COMMAND --help`.";
    return { status: exitStatus.usage, code: "usage", message, next };
  }
  if (error instanceof Error && error.name === "AbortError") {
    const next = "Nothing of yours was sent.";
    return { status: exitStatus.interrupted, code: "interrupted", message: "Interrupted.", next };
  }
  const message = (error instanceof Error && error.stack) || messageOf(error);
  const next =
    "This is a fault in Tribunal. Please report it. Finished calls are kept for `resume`.";
  return { status: exitStatus.bug, code: "bug", message, next };
}

function commandWith(flags: readonly string[]): string {
  const [name = "", ...typed] = process.argv.slice(2);
  return ["tribunal", name, ...flags, ...typed].map(shellWord).join(" ");
}

/** The flags may be what failed to parse, so this reads the raw arguments. */
function wantsJson(argv: readonly string[]): boolean {
  return argv.some(
    (word, index) =>
      word === "--json" ||
      word === "--format=json" ||
      (word === "json" && argv[index - 1] === "--format"),
  );
}
