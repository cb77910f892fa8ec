import { z } from "zod";
import type { ProtocolName } from "../hearing/case.ts";
import { modeNames } from "../protocols/debate/mode-names.ts";
import type { Scores } from "../protocols/tiebreak/read-scores.ts";
import { TribunalError } from "../system/error.ts";

const words = z.string().optional();
const flag = z.boolean().optional();

const Implementation = z.strictObject({
  name: z.string(),
  pass: z.boolean(),
  score: z.number().optional(),
  patch: words,
});

/** The options that only some protocols take. One flat list is what models fill in best. */
export const OwnInput = z.object({
  options: z.array(z.string()).optional().describe("panel, committee: what to choose among."),
  quick: flag.describe("panel: stop early if seats agree. duel: one exchange."),
  tieBreak: words.describe("panel: majority, or prefer:POSITION."),
  clerk: words.describe("panel, review: a seat."),
  staged: flag.describe("review: staged work, not all uncommitted work."),
  base: words.describe("review: all since this commit."),
  patch: words.describe("review: a patch file."),
  mode: z.enum(modeNames).optional().describe("debate"),
  rounds: z.number().optional().describe("debate, tiebreak, duel"),
  judge: words.describe("debate, tiebreak: a seat."),
  implementations: z.array(Implementation).optional().describe("tiebreak: patch is a file."),
  reviews: z
    .array(z.strictObject({ name: z.string(), text: z.string() }))
    .optional()
    .describe("tiebreak: two, in place of implementations."),
  margin: z.number().optional().describe("tiebreak (3), committee (50 of 1,000)"),
  criteria: z
    .array(z.strictObject({ name: z.string(), weight: z.number() }))
    .optional()
    .describe("committee: weights total 100."),
  useCase: words.describe("committee: as in architecture, diagnosis or policy."),
  tieRule: z.enum(["default", "human"]).optional().describe("committee"),
  keepTranscript: flag.describe("committee"),
  answer: words.describe("duel: the answer to challenge; question is its task."),
  defender: words.describe("duel: a seat, in place of seats. host:VENDOR to defend it yourself."),
  critic: words.describe("duel: a seat. OpenAI's API by default."),
});

type OwnInput = z.infer<typeof OwnInput>;

const taken: Record<ProtocolName, (keyof OwnInput)[]> = {
  panel: ["options", "quick", "tieBreak", "clerk"],
  review: ["staged", "base", "patch", "clerk"],
  debate: ["mode", "rounds", "judge"],
  tiebreak: ["implementations", "reviews", "margin", "rounds", "judge"],
  committee: ["criteria", "options", "useCase", "tieRule", "margin", "keepTranscript"],
  duel: ["answer", "defender", "critic", "rounds", "quick"],
};

type Confine = (path: string) => string;

/** A protocol's own options, as its function takes them. */
export function ownOptions(protocol: ProtocolName, input: OwnInput, confined: Confine): object {
  const given = OwnInput.parse(input);
  const stray = Object.keys(given).find((name) => !taken[protocol].some((own) => own === name));
  if (stray) {
    const next = `Leave it out. Its own options are ${taken[protocol].join(", ")}.`;
    throw new TribunalError("usage", `A ${protocol} does not take ${stray}.`, next);
  }
  const { patch, implementations, ...plain } = given;
  return {
    ...plain,
    patch: patch && confined(patch),
    scores: implementations && scoresOf(implementations, confined),
  };
}

function scoresOf(all: readonly z.infer<typeof Implementation>[], confined: Confine): Scores {
  if (new Set(all.map(({ name }) => name)).size < all.length) {
    throw new TribunalError("usage", "Two implementations have one name.", "Name them apart.");
  }
  const patches = all.flatMap(({ name, patch }) => (patch ? [[name, confined(patch)]] : []));
  return {
    results: Object.fromEntries(all.map(({ name, pass, score }) => [name, { pass, score }])),
    patches: Object.fromEntries(patches),
  };
}
