import { z } from "zod";

/** A citation as a seat or a text gives it. `lines` is "12" or "12-14", or empty for none. */
export interface Citation {
  path: string;
  lines: string;
  quote: string;
}

const worth = {
  exact: "passed",
  moved: "passed",
  unquoted: "unverified",
  ambiguous: "unverified",
  unreadable: "unverified",
  misquoted: "failed",
  missing: "failed",
  "out-of-bounds": "failed",
} as const;

export type CitationStatus = keyof typeof worth;

const Lines = z.object({ firstLine: z.number().int(), lines: z.array(z.string()) });

export const CheckedCitation = z
  .object({
    path: z.string().describe("The real path, if it resolved; else the path as cited."),
    lines: z.string().describe("The real lines, if the quote had moved; else the lines as cited."),
    status: z.enum(Object.keys(worth) as [CitationStatus]),
    quote: z.string().describe("The quote as it was given."),
    cited: z
      .object({ path: z.string(), lines: z.string() })
      .optional()
      .describe("The place as it was given, if it was corrected."),
    excerpt: Lines.optional().describe("The file's own text at `lines`, with the lines around it."),
    nearest: Lines.optional().describe(
      "For a quote that is not in the file: the text most like it, with the lines around it.",
    ),
    removed: z.boolean().optional().describe("The quote is of lines that the change removes."),
    changed: z.boolean().optional().describe("From `verify`: it passed in its run, and fails now."),
    note: z.string().optional().describe("Why it did not pass."),
  })
  .meta({ id: "Citation" });

export type CheckedCitation = z.infer<typeof CheckedCitation>;

export const hasPassed = ({ status }: CheckedCitation) => worth[status] === "passed";
export const hasFailed = ({ status }: Pick<CheckedCitation, "status">) =>
  worth[status] === "failed";

/** What a claim's citations are worth together. */
export function weighEvidence(
  citations: readonly CheckedCitation[],
): "passed" | "mixed" | "failed" | "unverified" {
  if (citations.some(hasFailed)) return citations.some(hasPassed) ? "mixed" : "failed";
  return citations.some(hasPassed) ? "passed" : "unverified";
}
