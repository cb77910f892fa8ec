import { hasPassed } from "../../../ledger/citation.ts";
import { groupOf, type Item } from "../../../protocols/debate/item.ts";
import type { DebateVerdict, ResultOf } from "../../../protocols/debate/verdict.ts";
import { aside, section } from "../../blocks.ts";
import { placeOf } from "../../citation-text.ts";
import { count, listOf } from "../../phrases.ts";
import type { Block } from "../../view.ts";
import {
  type Body,
  builtOn,
  capitalised,
  figure,
  itemBlock,
  itemsOf,
  judgedBy,
  labelled,
  list,
  plain,
} from "./items.ts";

type Risks = ResultOf<"risks">;

const LEVELS = ["critical", "high", "medium", "low", "info"] as const;

const levelOf = (severity: number) => LEVELS[LEVELS.length - severity] ?? "info";

/** A red-team: a table of risks, then what to mend first, then the evidence for each. */
export function risksAccount(verdict: DebateVerdict, result: Risks): Body {
  const { findings, chains, counts } = result;
  const each = <T>(risks: Risks["findings"], show: (item: Item, level: string) => T) =>
    risks.flatMap(({ id, severity }) =>
      itemsOf(verdict, [id]).map((item) => show(item, levelOf(severity))),
    );
  const row = (item: Item, level: string) => {
    const [place = ""] = item.citations.filter(hasPassed).map(placeOf);
    const where = item.kind === "chain" ? `chain: ${builtOn(item)}` : place;
    return [item.id, level, `${plain(verdict, item.claim)} (${where})`];
  };
  const riskBlock = (item: Item, level: string) =>
    itemBlock(verdict, item, {
      byline: [level, `evidence ${figure(item.marks?.evidence)} of 10`, ...builtOn(item)],
      details: labelled(verdict, "Scenario", item.details.scenario),
    });

  const worstFirst = [...findings, ...chains].toSorted((a, b) => b.severity - a.severity);
  const rows = each(worstFirst, row);
  const found = LEVELS.filter((level) => counts[level] > 0).map((l) => `${counts[l]} ${l}`);
  const chained = chains.length > 0 ? `; ${count(chains.length, "chain")}` : "";
  const worst = worstFirst[0]?.severity ?? 0;
  return {
    headline:
      findings.length > 0
        ? `${count(findings.length, "risk")}: ${found.join(", ")}${chained}.`
        : `No risk was shown${chained}.`,
    tone: worst >= 4 ? "bad" : worst > 0 ? "caution" : "neutral",
    basis: `${listOf(verdict.debaters.map(({ seat }) => seat))} attacked, and nobody defended. ${judgedBy(verdict)}`,
    lead: rows.length > 0 ? [{ kind: "table", columns: ["Id", "Severity", "Risk"], rows }] : [],
    sections: [
      ...section("Mitigations, in order", mitigations(verdict, result)),
      ...section("Findings", each(findings, riskBlock)),
      ...section("Chains", each(chains, riskBlock)),
      ...section("Attackers", attackers(verdict, result)),
    ],
  };
}

function mitigations(verdict: DebateVerdict, result: Risks): Block[] {
  const items = itemsOf(verdict, result.mitigations).map((item) => {
    const ids = groupOf(verdict.claims, item).map(({ id }) => id);
    return `${plain(verdict, item.details.mitigation ?? "")} (${ids.join(", ")})`;
  });
  return list(items, { ordered: true });
}

function attackers({ debaters }: DebateVerdict, result: Risks): Block[] {
  const rows = result.attackers.map(({ seat, unique, points }, index) => [
    seat,
    debaters[index]?.role ?? "",
    ...LEVELS.map((level) => String(unique[level])),
    String(points),
  ]);
  return [
    { kind: "table", columns: ["Seat", "Role", ...LEVELS.map(capitalised), "Points"], rows },
    aside("Checked findings that no other seat made. Points are the sum of their severities."),
  ];
}
