import { asking, commonOptions, type Request } from "../../options/common.ts";
import { oneOf, oneText, seat, whole } from "../../options/kinds.ts";
import type { Options } from "../../options/option.ts";

export const about = {
  description: "Seats take roles and answer each other. A blind judge marks; code adds up.",
  purpose: "argue it, by mode",
};

const purposes = {
  adversarial: "for and against, with a winner",
  socratic: "question what the plan takes for granted",
  steelman: "each argues the side that it does not hold",
  "red-team": "everyone attacks; a table of risks",
  synthesis: "two designs and their hybrids; one is recommended",
  postmortem: "a timeline, a root cause and fixes",
};

export type ModeName = keyof typeof purposes;

export const modeNames = Object.keys(purposes) as ModeName[];

/** What a debate and a tiebreak both take. */
export const judgedOptions = {
  rounds: {
    ...whole(1),
    flag: "--rounds <n>",
    help: "the rounds of an adversarial or steelman debate, at most 10",
    default: 2,
    config: "any",
    mcp: "",
  },
  judge: {
    ...seat,
    flag: "--judge <seat>",
    help: "who marks (a spare seat, or else the debaters in fresh calls)",
    mcp: "a seat",
  },
} satisfies Options;

export const options = {
  question: {
    ...asking("question", "the question, unless --brief has it"),
    aliases: [{ flag: "--question <text>", help: "the same as the argument" }],
  },
  context: {
    ...commonOptions.context,
    aliases: [{ flag: "--conversation-context <text>", help: "adds to --context" }],
  },
  ...judgedOptions,
  mode: {
    ...oneOf(modeNames),
    wanted: `only one of ${modeNames.join(", ")}`,
    read: oneText.read,
    flag: "--mode <name>",
    aliases: modeNames.map((name) => ({ flag: `--${name}`, help: purposes[name], means: name })),
    group: "Modes:",
    help: "one of these, by name",
    default: "adversarial",
    mcp: "",
  },
} satisfies Options;

export type DebateRequest = Request<typeof options>;

export const loadPreparer = () => import("./prepare.ts");
export const loadProtocol = async () => (await import("./debate.ts")).debate;
