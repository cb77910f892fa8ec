import { asking, type Request } from "../../options/common.ts";
import { listOf, onOff, seat, text, whole } from "../../options/kinds.ts";
import type { Options } from "../../options/option.ts";

export const about = {
  description: "Seats answer alone, what they dispute is cross-examined, and dissent is kept.",
  purpose: "decide a costly question",
  hasScripts: true,
};

export const options = {
  question: asking("question", "the question, unless --brief has it"),
  options: {
    ...listOf(text),
    flag: "--option <position>",
    help: "close the set of positions",
    mcp: "what to choose among",
  },
  maxClaims: {
    ...whole(1),
    flag: "--max-claims <n>",
    help: "how many claims of each seat are examined (6)",
    mcp: "",
  },
  quick: {
    ...onOff,
    flag: "--quick",
    help: "stop before the clerk when the positions agree",
    default: false,
    mcp: "stop early if seats agree",
  },
  clerk: {
    ...seat,
    flag: "--clerk <seat>",
    help: "who sorts the claims (a fresh call to one of the seats)",
    mcp: "a seat",
  },
  tieBreak: {
    ...text,
    flag: "--tie-break <rule>",
    help: "majority, or prefer:POSITION",
    mcp: true,
  },
} satisfies Options;

export type PanelRequest = Request<typeof options>;

export const loadPreparer = () => import("./prepare.ts");
export const loadProtocol = async () => (await import("./panel.ts")).panel;
