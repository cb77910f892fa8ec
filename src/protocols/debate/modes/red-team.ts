import { sum } from "../../../hearing/budget.ts";
import { distinct, groupOf, type Item, idsOf, ofKind } from "../item.ts";
import type { Conclusion, Judged, Mode, Rubric } from "../mode.ts";
import { EVIDENCE_MARK } from "../prompts.ts";
import type { ResultOf } from "../verdict.ts";

const RELIABILITY = `\
You attack reliability and correctness: wrong results, edge values, races, partial failure, lost
data, and what happens on a restart, a retry or a rollback.`;

const SECURITY = `\
You attack security and performance: input that is trusted, checks that can be passed by, secrets
that leak, and work or memory that grows without bound.`;

const MAINTAINABILITY = `\
You attack maintainability: the likely next change that will break this without a sound, rules kept
in two places, behaviour that no test holds, and names or documents that mislead.`;

/** What the judge is told that each severity means, from 5 down to 1. The report repeats it. */
export const severities = [
  { level: "critical", means: "a breach, lost data or an outage, under ordinary conditions" },
  { level: "high", means: "a breach, lost data or an outage, if something uncommon happens" },
  { level: "medium", means: "a wrong result, or a cost that can be recovered from" },
  { level: "low", means: "a nuisance that does no lasting harm" },
  { level: "info", means: "only worth knowing" },
] as const;

const LEVELS = `\
\`severity\` weighs the harm and how easily it comes about:

${severities.map(({ level, means }, at) => `- ${5 - at}, ${level}: ${means}.`).join("\n")}`;

const OPENING = `\
This is a review for the project's owners, who want to find its faults before anyone else does.
Nobody defends, so you must be your own sceptic: before you report a fault, look for the guard
elsewhere that already stops it. Other seats cover other ground.

Give up to six \`attacks\` on what the brief names, the worst first. None is a fine answer if you
found none.

- \`claim\`: the fault, in one short sentence. It will be a row in a table of risks.
- \`scenario\`: who does what, with which input or in which state, and what goes wrong. It should be
  exact enough to turn into a test.
- \`mitigation\`: the smallest change that closes it.

${LEVELS}`;

const CHAINS = `\
The other attackers' findings are below. Nobody rebuts them. Look for \`chains\`: two or more faults
that together do harm which none does alone, as when one supplies what another needs, or hides it.
Two faults that merely stand side by side are no chain, and an empty list is a fine answer.

- \`id\`: the finding by another seat that it builds on. \`restsOn\`: the others in it, yours too.
- \`claim\`: the combined harm, in one short sentence. Cite the lines where the faults meet.
- \`scenario\`: the steps, in order.
- \`mitigation\`: the link that is cheapest to break, and how.

${LEVELS}`;

const JUDGING = `\
The seats attacked the project, and nobody defended it, so the doubting falls to you. Mark each of
the \`attacks\` and \`chains\`. Follow its scenario through the code, and look for a guard that stops it.

${EVIDENCE_MARK} A 0 takes it off the list of risks. Give it also to a chain that does no more harm
than its worst link.

${LEVELS}

Set it yourself: attackers overrate what they find.`;

type Risks = ResultOf<"risks">;

function conclude({ debaters, items }: Judged): Conclusion<Risks> {
  const standing = distinct(items).filter(({ marks }) => marks?.evidence);
  // Where judges are half a level apart, the risk gets the higher one.
  const severityOf = ({ marks }: Item) => Math.round(marks?.severity ?? 0);
  const isLinkOf = ({ answers, restsOn }: Item, finding: Item) =>
    groupOf(items, finding).some(({ id }) => id === answers || restsOn.includes(id));
  const chainsThrough = (finding: Item) =>
    ofKind(standing, "chain").filter((chain) => isLinkOf(chain, finding)).length;
  const ranked = standing.toSorted(
    (a, b) =>
      severityOf(b) - severityOf(a) ||
      chainsThrough(b) - chainsThrough(a) ||
      (b.marks?.evidence ?? 0) - (a.marks?.evidence ?? 0),
  );
  // To mend any link breaks a chain, so one that ranks below a link needs no step of its own.
  const toMend = ranked.filter(
    (risk, at) => !ranked.slice(0, at).some((above) => isLinkOf(risk, above)),
  );
  const riskOf = (item: Item) => ({
    id: item.id,
    severity: severityOf(item),
    seats: [...new Set(groupOf(items, item).flatMap(({ seats }) => seats))],
  });

  const findings = ofKind(ranked, "attack").map(riskOf);
  const result: Risks = {
    kind: "risks",
    findings,
    chains: ofKind(ranked, "chain").map(riskOf),
    counts: countBySeverity(findings),
    mitigations: idsOf(toMend),
    attackers: debaters.map(({ seat }) => {
      const own = findings.filter(({ seats }) => seats.every((finder) => finder === seat));
      return { seat, unique: countBySeverity(own), points: sum(own.map((f) => f.severity)) };
    }),
  };
  return { outcome: "reported", winner: null, result };
}

function countBySeverity(risks: Risks["findings"]): Risks["counts"] {
  const at = (level: number) => risks.filter(({ severity }) => severity === level).length;
  return { critical: at(5), high: at(4), medium: at(3), low: at(2), info: at(1) };
}

const details = ["scenario", "severity", "mitigation"] as const;

const rubric: Omit<Rubric, "kind"> = {
  marks: ["evidence", "severity"],
  score: ({ evidence, severity = 0 }) => (evidence ? severity : 0),
};

export const redTeam: Mode<Risks> = {
  roles: { reliability: RELIABILITY, security: SECURITY, maintainability: MAINTAINABILITY },
  hasWinner: false,
  fixedRounds: "one to attack, and one to chain the findings; nobody defends",
  opening: { step: "attacks", task: OPENING, slots: { attacks: { kind: "attack", details } } },
  reply: {
    step: "chains",
    task: CHAINS,
    othersTitle: "The other attackers' findings",
    slots: { chains: { kind: "chain", details, answers: true, restsOn: true } },
  },
  judging: {
    task: JUDGING,
    rubrics: { attacks: { kind: "attack", ...rubric }, chains: { kind: "chain", ...rubric } },
  },
  conclude,
};
