import { z } from "zod";
import { asking, commonOptions, type Request } from "../../options/common.ts";
import { commaListOf, listOf, oneText, onOff, seat, text, whole } from "../../options/kinds.ts";
import type { Options } from "../../options/option.ts";

export const about = {
  description:
    "Seats review a change alone, findings are pooled, and serious ones are cross-examined. " +
    "The change is all uncommitted work, unless a flag names another.",
  purpose: "a code change",
  hasScripts: true,
};

const patterns = listOf({ ...text, schema: z.string().min(1), wanted: "a path or a pattern" });

const MOST_LENSES = 10;
const lens = z.string().regex(/^[^\p{Cc}]{1,80}$/u);

type Checks = Readonly<Record<string, string>>;

export const pullNumber = {
  ...whole(1),
  wanted: "the number of a pull request, as in 42",
  read: (texts: readonly string[]) => whole(1).read(texts.map((one) => one.replace(/^#/, ""))),
  flag: "--pr <number>",
};

export const options = {
  question: asking("question", "what to look at most closely"),
  staged: {
    ...onOff,
    flag: "--staged",
    help: "review what is staged",
    mcp: "staged work, not all uncommitted work",
  },
  base: {
    ...text,
    flag: "--base <ref>",
    help: "review all since the branch left this commit",
    mcp: "all since this commit",
    action: "",
    config: "any",
  },
  commit: { ...oneText, flag: "--commit <ref>", help: "review one commit", mcp: "" },
  range: { ...oneText, flag: "--range <a..b>", help: "review these commits", mcp: "A..B" },
  patch: {
    ...oneText,
    flag: "--patch <file>",
    help: "review a patch; - for stdin",
    isPath: true,
    mcp: "a patch file",
  },
  pr: { ...pullNumber, help: "review this GitHub pull request, whose head is checked out" },
  since: {
    ...oneText,
    flag: "--since <run>",
    help: "review what changed since that review, and carry its findings; or `last`",
    mcp: "a run, or last",
  },
  paths: {
    ...patterns,
    flag: "--path <pattern>",
    help: "review only the files that match, as git matches paths",
    mcp: "only these git pathspecs",
    action: "",
  },
  exclude: {
    ...patterns,
    flag: "--exclude <pattern>",
    help: "leave the files that match out of the diff",
    config: "any",
    mcp: "git pathspecs",
    action: "",
  },
  rules: {
    ...listOf({ ...text, schema: z.string().trim().min(1), wanted: "the path of a file" }),
    help: "the files of rules, in place of REVIEW.md, AGENTS.md and CLAUDE.md",
    config: "any",
  },
  lenses: {
    ...commaListOf(text),
    schema: z.array(lens).max(MOST_LENSES).readonly(),
    wanted: `a list of at most ${MOST_LENSES} short names, as in [security, performance]`,
    flag: "--lens <name>",
    aliases: [{ flag: "--lenses <names>", help: "the same, as in security,performance" }],
    help: "a concern for which each seat must say what it checked",
    config: "any",
    action: "",
  },
  checks: {
    ...commonOptions.checks,
    config: { never: "run a command" },
    join: (configured: Checks, given: Checks) => ({ ...configured, ...given }),
  },
  clerk: {
    ...seat,
    flag: "--clerk <seat>",
    help: "who merges duplicates (a fresh call to one of the seats)",
    mcp: "a seat",
  },
} satisfies Options;

export type ReviewRequest = Request<typeof options>;

export const loadPreparer = () => import("./prepare.ts");
export const loadProtocol = async () => (await import("./review.ts")).review;
