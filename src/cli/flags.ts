import { type Command, InvalidArgumentError, Option } from "commander";
import type { Outcome } from "../ledger/outcome.ts";
import { type Format, formats } from "../report/formats.ts";
import type { ConveneOptions, RunOptions } from "../runs/options.ts";
import { TribunalError } from "../system/error.ts";

export interface OutputFlags {
  json?: boolean;
  format?: Format;
  failOn?: Outcome[];
}

export interface RunFlags
  extends OutputFlags,
    Omit<RunOptions, "env" | "signal" | "onEvent" | "confirm"> {
  yes?: boolean;
}

export interface ConveneFlags extends RunFlags {
  seat?: string[];
  brief?: string;
  context?: string;
  file?: string[];
  include?: string[];
  project?: boolean;
  check?: string[];
  cwd?: string;
  dryRun?: boolean;
}

const outcomes: Outcome[] = [
  "ship",
  "dont",
  "decided",
  "decide-after-check",
  "human-call",
  "reported",
];

/** For a flag that may be repeated. */
export const repeated = (value: string, earlier: string[] = []) => [...earlier, value];

const joined = (value: string, earlier?: string) => (earlier ? `${earlier}\n\n${value}` : value);

/** For a flag whose second value would silently replace the user's first. */
export function once(value: string, earlier?: string): string {
  if (earlier === undefined) return value;
  throw new InvalidArgumentError("It can be given only once.");
}

export function number(value: string): number {
  if (/^\$?(\d+\.?\d*|\.\d+)$/.test(value)) return Number(value.replace("$", ""));
  throw new InvalidArgumentError("Give a number that is not negative.");
}

function outcomeList(value: string, earlier: Outcome[] = []): Outcome[] {
  const named = value.split(",").map((word) => {
    const outcome = outcomes.find((known) => known === word.trim().toLowerCase());
    if (outcome) return outcome;
    throw new InvalidArgumentError(`The outcomes are ${outcomes.join(", ")}.`);
  });
  return [...earlier, ...named];
}

/** Reads repeated `NAME=VALUE` flags. */
export function pairs(flag: string, values: readonly string[] = []): Record<string, string> {
  const entries = values.map((value) => {
    const [, name, rest] = /^([^=]+)=(.+)$/s.exec(value) ?? [];
    if (name && rest) return [name.trim(), rest.trim()] as const;
    throw new TribunalError(
      "usage",
      `${flag} "${value}" is not a pair.`,
      "Write it as NAME=VALUE.",
    );
  });
  if (new Set(entries.map(([name]) => name)).size < entries.length) {
    throw new TribunalError("usage", `${flag} has one name twice.`, "Give each name once.");
  }
  return Object.fromEntries(entries);
}

export function withOutputFlags(command: Command): Command {
  return command
    .optionsGroup("Output:")
    .option("--json", "print one JSON value")
    .addOption(
      new Option("--format <format>", "how to print the verdict")
        .choices(formats)
        .conflicts("json"),
    )
    .option("--fail-on <outcomes>", "exit 1 on these outcomes, as in dont,human-call", outcomeList);
}

/** The flags that `resume` shares with the commands that convene. */
export function withRunFlags(command: Command): Command {
  command
    .optionsGroup("Limits and permissions:")
    .option("--config <file>", "a config file, trusted in full")
    .option("--timeout <seconds>", "the deadline of each call (600)", number)
    .option("--max-calls <n>", "pause before passing this many calls", number)
    .option("--max-cost <usd>", "pause before passing this cost", number)
    .option("--run-checks", "run the seats' scripts, in a sandbox")
    .option("--no-sandbox", "with --run-checks: run them without one")
    .option("--use-api-keys", "let seats bill the API keys in the environment")
    .option("--allow-same-family", "accept seats that are all of one family")
    .option("--no-smoke-test", "do not first ask each seat a sum")
    .option("-y, --yes", "agree to send the material, without being asked");
  return withOutputFlags(command)
    .option("--out <dir>", "copy the record there")
    .option("--detach", "print the run's id, and go on in the background");
}

export function withConveneFlags(command: Command): Command {
  command
    .optionsGroup("Seats and material:")
    .option("--seat <seat>", "codex, claude:MODEL, openai:MODEL, manual, … (repeat)", repeated)
    .option("--brief <file>", "Markdown, YAML or JSON; - for stdin", once)
    .option("--context <text>", "what the seats should also know", joined)
    .option("--file <path>", "what to read first (repeat)", repeated)
    .option("--include <path>", "add an ignored path to the snapshot (repeat)", repeated)
    .option("--no-project", "show the seats only the brief and the --file files")
    .option(
      "--check <name=command>",
      "run your own check first, for seats to cite (repeat)",
      repeated,
    )
    .option("--cwd <dir>", "the project (the working folder)");
  return withRunFlags(command).option(
    "--dry-run",
    "print the plan and the first prompt; send nothing",
  );
}

/** Commander sets a `--no-…` flag to true when it is absent, which is no word of the user's. */
const onlyFalse = (flag: boolean | undefined) => (flag === false ? false : undefined);

export function runOptions(flags: RunFlags): RunOptions {
  const { timeout, maxCalls, maxCost, runChecks, useApiKeys, allowSameFamily } = flags;
  const { config, out, failOn, detach } = flags;
  const limits = { timeout, maxCalls, maxCost };
  const permissions = { runChecks, useApiKeys, allowSameFamily, sandbox: onlyFalse(flags.sandbox) };
  const smokeTest = onlyFalse(flags.smokeTest);
  return { ...limits, ...permissions, smokeTest, config, out, failOn, detach };
}

/** A question of `-` is a brief on stdin. */
export function conveneOptions(question: string | undefined, flags: ConveneFlags): ConveneOptions {
  const { seat, brief, context, file, include, project, cwd, dryRun } = flags;
  const isStdin = question === "-" && brief === undefined;
  return {
    ...runOptions(flags),
    ...(isStdin ? { briefFile: "-" } : { question, briefFile: brief }),
    context,
    seats: seat,
    files: file,
    include,
    project,
    checks: pairs("--check", flags.check),
    cwd,
    dryRun,
  };
}
