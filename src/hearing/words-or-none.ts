import { z } from "zod";

const NONE = /^(?:none|nothing|null|n\/a)?\.?$/i;

/** Text, or null. Models also write null as "" or "None.", which must not count as saying something. */
export const WordsOrNone = z.preprocess(
  (words) => (typeof words === "string" && NONE.test(words.trim()) ? null : (words ?? null)),
  z.string().trim().nullable(),
);
