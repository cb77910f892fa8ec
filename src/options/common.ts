import { z } from "zod";
import type { BriefInput } from "../brief/brief.ts";
import { Outcome } from "../ledger/outcome.ts";
import { limits } from "../system/limits.ts";
import {
  amount,
  commaListOf,
  listOf,
  oneOf,
  oneText,
  onOff,
  pairsOf,
  seat,
  text,
  whole,
} from "./kinds.ts";
import type { Given, Options, Settled } from "./option.ts";

function under<Declared extends Options>(group: string, options: Declared): Declared {
  const entries = Object.entries(options).map(([key, option]) => [key, { ...option, group }]);
  return Object.fromEntries(entries);
}

const material = {
  question: { ...oneText, help: "the question", mcp: "In the user's words.", action: "" },
  seats: {
    ...listOf(seat),
    flag: "--seat <seat>",
    help: "codex, claude:MODEL, openai:MODEL, manual, …",
    mcp:
      "Chosen by default. codex, claude, gemini, with any :MODEL; openai:MODEL; a name in the " +
      "config; host:VENDOR is you.",
  },
  defaultSeats: {
    ...listOf(text),
    schema: z.array(z.string().trim().min(1)).min(1).readonly(),
    wanted: "a list of seats, as in [codex, claude]",
    help: "the seats of a run that names none",
    config: "any",
  },
  maxSeats: {
    ...whole(2, limits.seats),
    help: "how many seats Tribunal chooses",
    default: 3,
    config: "any",
  },
  briefFile: {
    ...oneText,
    flag: "--brief <file>",
    help: "a brief in Markdown, YAML or JSON; - for stdin",
    isPath: true,
    mcp: "",
    action: "",
  },
  context: {
    ...text,
    read: (texts) => texts.join("\n\n"),
    flag: "--context <text>",
    help: "what the seats should also know",
    config: "any",
    join: (configured: string, given: string) => `${configured}\n\n${given}`,
    mcp: "Never the whole conversation.",
    action: "",
  },
  language: {
    ...text,
    schema: z
      .string()
      .trim()
      .regex(/^\p{L}[\p{L}\p{M}\d ()_-]{0,39}$/u),
    wanted: "the name of a language, as in German or pt-BR",
    flag: "--language <name>",
    help: "the language that seats write in",
    config: "any",
    action: "",
  },
  constraints: {
    ...listOf(text),
    flag: "--constraint <text>",
    help: "what any answer must respect",
    mcp: "",
  },
  files: {
    ...listOf(text),
    flag: "--file <path>",
    help: "what seats should read first",
    isPath: true,
    mcp: "To read first.",
  },
  include: {
    ...listOf(text),
    flag: "--include <path>",
    help: "add an ignored path to the snapshot",
  },
  project: {
    ...onOff,
    flag: "--no-project",
    help: "show the seats only the brief and the --file files",
    default: true,
  },
  checks: {
    ...pairsOf(text),
    flag: "--check <name=command>",
    help: "run your own check first, for seats to cite",
  },
  cwd: {
    ...text,
    flag: "--cwd <dir>",
    help: "the project (the working folder)",
    isPath: true,
    mcp: "The project.",
  },
} satisfies Options;

/** Node's timers end at about 24 days. */
const DAY = 86_400;

export const permissionOptions = under("Limits and permissions:", {
  config: {
    ...text,
    flag: "--config <file>",
    help: "a config file, trusted in full: never take it from a stranger",
    action: "",
  },
  timeout: {
    ...amount(`a number of seconds, above 0 and at most ${DAY}`, z.number().positive().max(DAY)),
    flag: "--timeout <seconds>",
    help: "the deadline of each call, in seconds",
    default: 600,
    config: "any",
    mcp: "Seconds a call.",
    action: "",
  },
  maxCalls: {
    ...whole(0),
    flag: "--max-calls <n>",
    help: "pause before passing this many calls",
    config: "lower",
    mcp: "",
    action: "",
  },
  maxCost: {
    ...amount("a number of US dollars"),
    flag: "--max-cost <usd>",
    help: "pause before passing this cost, in US dollars",
    config: "lower",
    mcp: "US dollars.",
    action: "",
  },
  runChecks: {
    ...onOff,
    flag: "--run-checks",
    aliases: [{ flag: "--no-run-checks", help: "run none, whatever you allowed", means: "false" }],
    help: "run the seats' scripts, in a sandbox",
    default: false,
    config: { never: "run checks" },
    mcp: "Run seats' scripts in a sandbox. Ask the user first.",
    action: "false",
  },
  sandbox: {
    ...onOff,
    flag: "--no-sandbox",
    help: "with --run-checks: run them without one",
    default: true,
  },
  useApiKeys: {
    ...onOff,
    flag: "--use-api-keys",
    help: "let seats bill the API keys in the environment",
    default: false,
    config: { never: "bill an API key" },
    action: "true",
  },
  allowSameFamily: {
    ...onOff,
    flag: "--allow-same-family",
    help: "accept seats that are all of one family",
  },
  smokeTest: {
    ...onOff,
    flag: "--no-smoke-test",
    help: "do not first test that each seat works",
    default: true,
  },
});

export const deliveryOptions = under("Output:", {
  failOn: {
    ...commaListOf(oneOf(Outcome.options)),
    flag: "--fail-on <outcomes>",
    help: "exit 1 on these outcomes, as in dont,human-call",
    action: Outcome.options.filter((outcome) => outcome !== "ship").join(","),
  },
  out: { ...text, flag: "--out <dir>", help: "copy the record there" },
  detach: { ...onOff, flag: "--detach", help: "print the run's id, and go on in the background" },
});

/** What can be set both when a run starts and when it is resumed. */
export const runOptions = { ...permissionOptions, ...deliveryOptions };

/** What every protocol takes. */
export const commonOptions = {
  ...under("Seats and material:", material),
  ...runOptions,
  dryRun: {
    ...onOff,
    flag: "--dry-run",
    group: "Output:",
    help: "print the plan and the first prompt; send nothing",
    mcp: "Only say who gets what, and bills.",
  },
} satisfies Options;

export type CommonOptions = typeof commonOptions;

/** The question as a command's argument, under the name that the protocol has for it. */
export function asking(name: string, help: string) {
  const flag = `[${name}]`;
  return { ...commonOptions.question, flag, help: `${help}; - for a brief on stdin` };
}

/** A call to convene, with all that the config and the defaults add. The rest reads only this. */
export type Request<Own = unknown> = Settled<CommonOptions & Own> & {
  /** The real path of the project. */
  cwd: string;
  /** Only what the caller gave, where that matters. */
  given: Given<CommonOptions & Own>;
  brief?: BriefInput;
  env: NodeJS.ProcessEnv;
  signal?: AbortSignal;
};
