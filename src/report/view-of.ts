import type { Verdict } from "../protocols/catalog.ts";
import { committeeAccount } from "../protocols/committee/view.ts";
import { debateAccount } from "../protocols/debate/view.ts";
import { duelAccount } from "../protocols/duel/view.ts";
import { panelAccount } from "../protocols/panel/view.ts";
import { reviewAccount } from "../protocols/review/view.ts";
import { tiebreakAccount } from "../protocols/tiebreak/view.ts";
import { ledgerEntry } from "./ledger-entry.ts";
import { renderMarkdown, renderMarkdownPage } from "./markdown.ts";
import { recordSection } from "./record.ts";
import type { Account, View } from "./view.ts";

function accountOf(verdict: Verdict): Account {
  switch (verdict.protocol) {
    case "panel":
      return panelAccount(verdict);
    case "debate":
      return debateAccount(verdict);
    case "tiebreak":
      return tiebreakAccount(verdict);
    case "committee":
      return committeeAccount(verdict);
    case "duel":
      return duelAccount(verdict);
    case "review":
      return reviewAccount(verdict);
  }
}

export function viewOf(verdict: Verdict): View {
  const { files: _, ...account } = accountOf(verdict);
  return {
    ...account,
    question: shortened(verdict.brief.question),
    warnings: verdict.warnings,
    sections: [...account.sections, recordSection(verdict)],
  };
}

/** A brief with no headings is all question. The whole of it is in brief.md. */
function shortened(question: string): string {
  return question.length > 600 ? `${question.slice(0, 500).trimEnd()} … (see brief.md)` : question;
}

/** The files that a person reads in a finished run's folder, by name. */
export function filesOf(verdict: Verdict): Record<string, string> {
  const report = renderMarkdown(viewOf(verdict));
  const own = Object.entries(accountOf(verdict).files ?? {});
  return {
    "verdict.md": report,
    "ledger.md": renderMarkdownPage("Ledger", verdict.claims.map(ledgerEntry)),
    ...Object.fromEntries(
      own.map(([name, file]) => [name, file === "report" ? report : file.text]),
    ),
  };
}
