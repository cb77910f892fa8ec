import { z } from "zod";
import { runOptions } from "./common.ts";
import { listOf, onOff, pairsOf, seat, text } from "./kinds.ts";
import type { Options } from "./option.ts";

const Replacements = z.array(z.strictObject({ seat: z.string(), with: z.string() }));

/** No config key or default applies: what is left out stays as the run has it. */
export const resumeOptions = {
  wait: {
    ...onOff,
    flag: "--wait",
    help: "sit out a quota or a rate limit",
    mcp: "sit out a quota",
  },
  drop: { ...listOf(text), flag: "--drop <seat>", help: "seats to go on without", mcp: "" },
  replace: {
    ...pairsOf(seat),
    flag: "--replace <old=new>",
    help: "seat another, which starts blind",
    mcp: {
      json: Replacements,
      read: (all: z.infer<typeof Replacements>) =>
        Object.fromEntries(all.map((one) => [one.seat, one.with])),
    },
  },
  resend: {
    ...onOff,
    flag: "--resend",
    help: "send a duel's failed critique again; it may bill twice",
    mcp: "duel: may bill twice",
  },
  choose: {
    ...text,
    flag: "--choose <candidate>",
    help: "decide a committee's fork",
    mcp: "committee: the user's pick",
  },
  ...runOptions,
} satisfies Options;
