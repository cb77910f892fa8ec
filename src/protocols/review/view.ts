import { aside, evidence, quote, section, text } from "../../report/blocks.ts";
import { count, listOf } from "../../report/phrases.ts";
import type { Account, Block } from "../../report/view.ts";
import { checkFiles, claimBlock, type Docket } from "../examination/claim-view.ts";
import { howToRunChecks } from "../examination/wager-view.ts";
import type { Finding, ReviewVerdict } from "./verdict.ts";

const standings = ["confirmed", "contested", "unexamined", "dismissed"] as const;

export function reviewAccount(verdict: ReviewVerdict): Account {
  const { claims, summaries, change } = verdict;
  const docket = { claims, seats: summaries.length };
  const having = (standing: Finding["standing"]) => claims.filter((c) => c.standing === standing);
  const blocks = (standing: Finding["standing"]) =>
    having(standing).map((finding) => findingBlock(finding, docket));

  const tally = standings
    .filter((standing) => having(standing).length > 0)
    .map((standing) => `${having(standing).length} ${standing}`);
  const scope = `Reviewed ${change.description}: ${count(change.files.length, "file")}.`;
  const unexamined = blocks("unexamined");
  if (unexamined.length > 0) unexamined.unshift(aside("Neither endorsed nor ruled out."));
  return {
    title: "Review",
    ...headlineOf(verdict),
    basis: verdict.reason,
    lead: [
      text(`${scope} ${tally.length > 0 ? `Findings: ${listOf(tally)}.` : "No findings."}`),
      ...overview(claims.filter(({ standing }) => standing !== "dismissed")),
      ...(verdict.outcome === "decide-after-check" ? [howToRunChecks(verdict.run)] : []),
    ],
    sections: [
      ...section("Confirmed", blocks("confirmed")),
      ...section("Contested", blocks("contested")),
      ...section("Unexamined", unexamined),
      ...section("Dismissed", blocks("dismissed")),
      ...section(
        "What each seat checked",
        summaries.flatMap((s) => [quote(s.summary, s.seat), ...evidence(s.citations)]),
      ),
    ],
    files: checkFiles(claims),
  };
}

function headlineOf({ outcome }: ReviewVerdict): Pick<Account, "headline" | "tone"> {
  switch (outcome) {
    case "ship":
      return { headline: "Nothing blocks this change.", tone: "good" };
    case "dont":
      return { headline: "Don't merge this change.", tone: "bad" };
    case "decide-after-check":
      return { headline: "Decide after a check.", tone: "caution" };
    default:
      return { headline: "Your call.", tone: "caution" };
  }
}

function overview(findings: readonly Finding[]): Block[] {
  const rows = findings.map((f) => [f.id, String(f.severity), f.standing, f.claim]);
  const columns = ["Id", "Severity", "Standing", "Finding"];
  return rows.length > 1 ? [{ kind: "table", columns, rows }] : [];
}

function findingBlock(finding: Finding, docket: Docket): Block {
  const block = claimBlock(finding, docket);
  const milder = finding.statements
    .filter(({ severity }) => severity !== finding.severity)
    .map(({ seat, severity }) => `${seat} rates it ${severity}`);
  return {
    ...block,
    byline: [...block.byline, ...milder],
    blocks: [aside(finding.why), ...block.blocks],
  };
}
