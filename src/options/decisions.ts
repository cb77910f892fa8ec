import { onOff, pairsOf } from "./kinds.ts";
import type { Options } from "./option.ts";
import { agentOption, words } from "./users-word.ts";

export const decideOptions = {
  because: {
    ...words,
    flag: "--because <text>",
    help: "why; it goes into the decision record",
    mcp: true,
  },
  ...agentOption,
} satisfies Options;

export const dismissOptions = {
  because: {
    ...words,
    flag: "--because <text>",
    help: "why; later reviews list it with the finding",
    mcp: true,
  },
  ...agentOption,
} satisfies Options;

const truths = pairsOf(onOff);

export const retroOptions = {
  held: {
    ...onOff,
    wanted: "yes or no",
    flag: "--held <yes|no>",
    help: "whether the decision held",
    mcp: true,
  },
  claims: {
    ...truths,
    wanted: "pairs written as A1=true or B2=false, with each id once",
    read(texts) {
      const pairs = truths.read(texts);
      if (Array.isArray(pairs)) return pairs;
      const read = Object.entries(pairs as object).map(([id, word]) => [id, onOff.read([word])]);
      return Object.fromEntries(read);
    },
    flag: "--claim <id=true|false>",
    help: "whether a claim proved true",
    mcp: true,
  },
  lesson: { ...words, flag: "--lesson <text>", help: "what you learnt", mcp: true },
  ...agentOption,
} satisfies Options;
