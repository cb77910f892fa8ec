import { z } from "zod";
import type { Request } from "../../options/common.ts";
import { amount, listOf, textOr } from "../../options/kinds.ts";
import type { Options } from "../../options/option.ts";
import { TribunalError } from "../../system/error.ts";
import { judgedOptions } from "../debate/declaration.ts";
import type { Review } from "./conflict.ts";
import type { Scores } from "./read-scores.ts";

export const about = {
  description: "Code tests whether there is a tie. Only if so is it debated, and a model called.",
  purpose: "two close implementations, or two reviews",
};

const Implementations = z.array(
  z.strictObject({
    name: z.string(),
    pass: z.boolean(),
    score: z.number().optional(),
    patch: z.string().optional().describe("A file."),
  }),
);

function scoresOf(all: z.infer<typeof Implementations>, confined: (path: string) => string) {
  if (new Set(all.map(({ name }) => name)).size < all.length) {
    throw new TribunalError("usage", "Two implementations have one name.", "Name them apart.");
  }
  const patches = all.flatMap(({ name, patch }) => (patch ? [[name, confined(patch)]] : []));
  return {
    results: Object.fromEntries(all.map(({ name, pass, score }) => [name, { pass, score }])),
    patches: Object.fromEntries(patches),
  } satisfies Scores;
}

export const options = {
  scores: {
    ...textOr<Scores>("a JSON file, or its data"),
    flag: "[scores]",
    help: "JSON with task, results and patches; - for stdin",
    mcp: { name: "implementations", json: Implementations, read: scoresOf },
  },
  margin: {
    ...amount("a number of points that is not negative"),
    flag: "--margin <points>",
    help: "debate the best two if they are this close",
    default: 3,
    mcp: "3",
  },
  reviews: {
    ...listOf(textOr<Review>("a file, or a name and a text")),
    // An agent gives texts: a name alone would be read as a file, wherever it is.
    json: z.array(z.strictObject({ name: z.string(), text: z.string() })),
    flag: "--review <file>",
    help: "in place of scores: two reviews written elsewhere",
    mcp: "two, in place of implementations",
  },
  ...judgedOptions,
  rounds: { ...judgedOptions.rounds, help: "the rounds of the debate, at most 10" },
} satisfies Options;

export type TiebreakRequest = Request<typeof options>;

export const loadPreparer = () => import("./prepare.ts");
export const loadProtocol = async () => (await import("./tiebreak.ts")).tiebreak;
