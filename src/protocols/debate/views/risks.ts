import { severityWord } from "../../../ledger/severity.ts";
import { aside, section } from "../../../report/blocks.ts";
import { gistOf } from "../../../report/gist.ts";
import { capitalised, count, listOf } from "../../../report/phrases.ts";
import type { Block, ClaimBlock } from "../../../report/view.ts";
import type { Item } from "../item.ts";
import { severities } from "../modes/red-team.ts";
import type { DebateVerdict, ResultOf } from "../verdict.ts";
import { type Body, builtOn, itemBlock, itemsOf, labelled, list, plain } from "./items.ts";
import { figure, judgedBy } from "./marks.ts";

type Risks = ResultOf<"risks">;

const LEVELS = severities.map(({ level }) => level);

const wordFor = (level: (typeof LEVELS)[number]) => severityWord(5 - LEVELS.indexOf(level));

const gradeOf = (severity: number) => severities.at(-severity);

/** A red-team: each risk with its evidence, then what to mend first. */
export function risksAccount(verdict: DebateVerdict, result: Risks): Body {
  const { findings, chains } = result;
  const each = <T>(risks: Risks["findings"], show: (item: Item, level: string) => T) =>
    risks.flatMap(({ id, severity }) =>
      itemsOf(verdict, [id]).map((item) => show(item, severityWord(severity))),
    );
  const riskBlock = (item: Item, level: string): ClaimBlock => {
    const { scenario, mitigation } = item.details;
    const links = item.kind === "chain" ? builtOn(item).map((ids) => `A chain: it ${ids}.`) : [];
    const block = itemBlock(verdict, item, {
      rank: level,
      notes: [...links, ...(mitigation?.trim() ? [`Fix: ${plain(verdict, mitigation)}`] : [])],
      byline: [`evidence ${figure(item.marks?.evidence)} of 10`],
      details: labelled(verdict, "Scenario", scenario),
    });
    return { ...block, tone: ["critical", "high"].includes(level) ? "bad" : "caution" };
  };

  const worstFirst = [...findings, ...chains].toSorted((a, b) => b.severity - a.severity);
  const worst = worstFirst[0]?.severity ?? 0;
  const attacked = `${listOf(verdict.debaters.map(({ seat }) => seat))} attacked, and nobody defended.`;
  return {
    headline: headlineOf(worst),
    tone: worst >= 4 ? "bad" : worst > 0 ? "caution" : "neutral",
    basis: [...countsOf(result), attacked, judgedBy(verdict)].join(" "),
    lead: [],
    digest: each(worstFirst, riskBlock).map(gistOf),
    // Those that are left after merging, at the judge's severity.
    findings: {
      list: [...findings, ...chains].flatMap(({ id, severity, seats }) =>
        itemsOf(verdict, [id]).map((item) => ({
          ...item,
          severity,
          seats,
          scenario: item.details.scenario,
        })),
      ),
    },
    sections: [
      ...section("Findings", each(findings, riskBlock)),
      ...section("Chains", each(chains, riskBlock)),
      ...section("Mitigations, in order", mitigations(verdict, result)),
      ...section("Attackers", attackers(verdict, result)),
    ],
  };
}

function headlineOf(worst: number): string {
  const grade = worst > 0 && gradeOf(worst);
  return grade ? `The worst risk is ${severityWord(worst)}: ${grade.means}.` : "No risk was shown.";
}

/** As in "3 findings (1 high, 2 low) and 1 chain." */
function countsOf({ findings, chains, counts }: Risks): string[] {
  const levels = LEVELS.filter((level) => counts[level] > 0).map(
    (l) => `${counts[l]} ${wordFor(l)}`,
  );
  const parts = [
    ...(findings.length > 0 ? [`${count(findings.length, "finding")} (${levels.join(", ")})`] : []),
    ...(chains.length > 0 ? [count(chains.length, "chain")] : []),
  ];
  return parts.length > 0 ? [`${listOf(parts)}.`] : [];
}

function mitigations(verdict: DebateVerdict, result: Risks): Block[] {
  const steps = itemsOf(verdict, result.mitigations).map(
    ({ id, details }) => `${plain(verdict, details.mitigation ?? "")} (${id})`,
  );
  return list(steps, { ordered: true });
}

function attackers({ debaters }: DebateVerdict, result: Risks): Block[] {
  const rows = result.attackers.map(({ seat, unique, points }, index) => [
    seat,
    debaters[index]?.role ?? "",
    ...LEVELS.map((level) => String(unique[level])),
    String(points),
  ]);
  return [
    {
      kind: "table",
      columns: ["Seat", "Role", ...LEVELS.map(wordFor).map(capitalised), "Points"],
      rows,
    },
    aside("Checked findings that no other seat made. Points are the sum of their severities."),
  ];
}
