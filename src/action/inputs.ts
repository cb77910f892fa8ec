import { commonOptions } from "../options/common.ts";
import { onOff } from "../options/kinds.ts";
import {
  checkOptions,
  type Given,
  type Option,
  type Options,
  offeredTo,
} from "../options/option.ts";
import { options as reviewOptions } from "../protocols/review/declaration.ts";
import { TribunalError } from "../system/error.ts";

const own = {
  question: { ...commonOptions.question, help: "what to look at most closely" },
  briefFile: { ...commonOptions.briefFile, help: "a brief in Markdown, YAML or JSON" },
  seats: {
    ...commonOptions.seats,
    flag: undefined,
    help: "two or more seats of different families, apart by spaces, commas or line breaks",
    action: "",
  },
  failOnPause: {
    ...onOff,
    help: "whether a review with no verdict, as when a seat is out of quota, fails the step",
    action: "true",
  },
  comment: {
    ...onOff,
    help: "post the review on the pull request, and honour /tribunal dismiss",
    action: "false",
  },
  incremental: {
    ...onOff,
    help: "carry the record from push to push, and review only what is new",
    action: "true",
  },
  base: {
    ...reviewOptions.base,
    help: "the commit that the change is measured from; by default the pull request's base branch",
  },
} satisfies Options;

const declared = { ...commonOptions, ...reviewOptions, ...own };

const nameOf = (key: string, { flag = "" }: Option) =>
  /--([\w-]+)/.exec(flag)?.[1] ?? key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

/** The inputs of action.yml, by their names there. */
export const inputs = Object.entries(offeredTo("action", declared)).map(([key, option]) => ({
  key,
  name: nameOf(key, option),
  option,
}));

export type Inputs = Given<typeof declared>;

export function readInputs(texts: Readonly<Record<string, string>>): Inputs {
  const values = inputs.flatMap(({ key, name, option }) => {
    const text = texts[name]?.trim();
    if (!text) return [];
    return [[key, option.read(option.isList ? text.split(/[\s,]+/).filter(Boolean) : [text])]];
  });
  const inputNamed = (key: string, option: Option) => `The input ${nameOf(key, option)}`;
  const given = checkOptions(declared, Object.fromEntries(values), inputNamed);

  if (!given.seats?.length) {
    // Else a pull request's own tribunal.yaml would choose who reviews it.
    const next = "Name two, as in openai:MODEL anthropic:MODEL.";
    throw new TribunalError("usage", "The input seats is empty.", next);
  }
  return given;
}
