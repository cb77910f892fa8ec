import { asking, type Request } from "../../options/common.ts";
import { oneText, onOff, seat, text, whole } from "../../options/kinds.ts";
import type { Options } from "../../options/option.ts";

export const about = {
  description: "A critic of another family attacks an answer, and its defender mends it.",
  purpose: "a critic attacks one answer",
};

export const CRITIC_MODEL = "gpt-6-astra";

export const options = {
  question: asking("task", "what the answer is for, unless --brief has it"),
  answer: { ...text, help: "the answer to challenge; question is its task", mcp: true },
  answerFile: {
    ...oneText,
    flag: "--answer <file>",
    help: "start from this answer instead of a draft; - for stdin",
  },
  rounds: {
    ...whole(1, 3),
    flag: "--rounds <n>",
    help: "the most exchanges, from 1 to 3",
    default: 3,
    mcp: "",
  },
  quick: { ...onOff, flag: "--quick", help: "one exchange", mcp: true },
  model: {
    ...text,
    flag: "--model <model>",
    help: `the critic at OpenAI (DUEL_OPENAI_MODEL, else ${CRITIC_MODEL})`,
  },
  critic: {
    ...seat,
    flag: "--critic <seat>",
    help: "any seat as the critic, such as codex",
    mcp: "a seat. OpenAI's API by default",
  },
  defender: {
    ...seat,
    flag: "--defender <seat>",
    help: "who writes the answer (claude); host for the calling agent",
    mcp: "a seat, in place of seats",
  },
  manual: { ...onOff, flag: "--manual", help: "print the packet, and wait for a pasted critique" },
} satisfies Options;

export type DuelRequest = Request<typeof options>;

export const loadPreparer = () => import("./prepare.ts");
export const loadProtocol = async () => (await import("./duel.ts")).duel;
