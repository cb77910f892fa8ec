import type { z } from "zod";

/** One thing that a protocol asks of one seat. */
export interface Question<Answer = unknown> {
  seat: string;
  /** A command seat sees it as `TRIBUNAL_STEP`. */
  step: string;
  /** Names the call's files, and tells apart one seat's calls in one step. The step by default. */
  label?: string;
  /** The instructions. A later release may reword them, and stored answers stay valid. */
  task: string;
  /** What is relayed. A stored answer counts only for the same material. */
  material?: string;
  /** The case determines the material, so an answer counts however a release worded it. */
  isOpening?: boolean;
  /** More material, which the case and its snapshot determine. Stored answers do not depend on it. */
  background?: string;
  schema: z.ZodType<Answer>;
  /** A rule that the schema cannot state. Returns what is wrong with an answer, if anything. */
  fault?(answer: Answer): string | undefined;
  /** Makes an answer of text that holds no JSON, where plain prose will do. */
  fromProse?(text: string): Answer | undefined;
  /** False keeps the project from the seat: no files, and no tools. */
  reads?: boolean;
  /** With `reads: false`: texts, by file name, that the seat can read in place of the project. */
  samples?: Record<string, string>;
  /** False keeps even the brief from it. */
  briefed?: boolean;
  /** Never sent again, for any reason, unless the user says `resume --resend`. */
  once?: boolean;
}
