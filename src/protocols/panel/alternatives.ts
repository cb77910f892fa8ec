import { readLettered } from "../../brief/options.ts";
import { UNDECIDED } from "../../ledger/positions.ts";
import type { Alternative } from "../../report/adr.ts";
import type { Answer, PanelVerdict } from "./verdict.ts";

const outcomeWords: Record<string, string[]> = { yes: ["ship"], no: ["dont"] };

export function panelAlternatives(verdict: PanelVerdict): Alternative[] {
  if (!verdict.questions) return alternativesOf(verdict, verdict, verdict.brief.options);
  return verdict.questions.flatMap(({ id, ...answer }) => {
    const claims = verdict.claims.filter((claim) => claim.id.startsWith(`${id}.`));
    const stances = verdict.stances.filter(({ question }) => question === id);
    return alternativesOf({ claims, stances }, answer, []).map((one) => ({
      ...one,
      name: `${id}: ${one.name}`,
    }));
  });
}

function alternativesOf(
  { claims, stances }: Pick<PanelVerdict, "claims" | "stances">,
  answer: Answer,
  options: readonly string[],
): Alternative[] {
  const held = stances.map(({ position }) => position).filter((one) => one !== UNDECIDED);
  const isYesOrNo = held.some((position) => position === "yes" || position === "no");
  const latest = [...new Map(stances.map((stance) => [stance.seat, stance])).values()];
  const speakerFirst = latest.toSorted((a) => (a.seat === answer.recommendation?.seat ? -1 : 0));
  return [...new Set([...options, ...(isYesOrNo ? ["yes", "no"] : []), ...held])].map((name) => {
    const lettered = readLettered(name);
    return {
      name,
      aliases: lettered ? [lettered.letter, lettered.words] : isYesOrNo ? outcomeWords[name] : [],
      isChosen: name === answer.position,
      reasons: claims.filter(({ position, decisive }) => decisive && position === name),
      said: speakerFirst
        .filter(({ position }) => position === name)
        .map(({ seat, recommendation }) => `${seat}: ${recommendation}`),
    };
  });
}
