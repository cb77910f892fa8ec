import { z } from "zod";
import type { ProtocolName } from "../run/case.ts";
import { TribunalError } from "../system/error.ts";

/** The options that only some protocols take. One flat list is what models fill in best. */
export const OwnInput = z.object({
  options: z.array(z.string()).optional().describe("panel: the positions to choose among."),
  quick: z.boolean().optional().describe("panel: stop early if seats agree."),
  tieBreak: z.string().optional().describe("panel: majority, or prefer:POSITION."),
  staged: z.boolean().optional().describe("review: staged work, not all uncommitted work."),
  base: z.string().optional().describe("review: all since this commit."),
  patch: z.string().optional().describe("review: a patch file."),
});

type OwnInput = z.infer<typeof OwnInput>;

const taken: Record<ProtocolName, (keyof OwnInput)[]> = {
  panel: ["options", "quick", "tieBreak"],
  review: ["staged", "base", "patch"],
  debate: [],
  tiebreak: [],
  committee: [],
  duel: [],
};

/** A protocol's own options, as its function takes them. */
export async function ownOptions(
  protocol: ProtocolName,
  input: OwnInput,
  confined: (path: string) => string,
): Promise<object> {
  const own = OwnInput.parse(input);
  const stray = Object.keys(own).find((name) => !taken[protocol].some((known) => known === name));
  if (stray) {
    const next = `Leave it out. Its own options are ${taken[protocol].join(", ")}.`;
    throw new TribunalError("usage", `A ${protocol} does not take ${stray}.`, next);
  }
  return { ...own, patch: own.patch && confined(own.patch) };
}
