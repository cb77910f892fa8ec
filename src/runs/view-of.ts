import { loadProtocol, type Verdict } from "../protocols/catalog.ts";
import { ledgerEntry } from "../report/ledger-entry.ts";
import { renderMarkdown, renderMarkdownPage } from "../report/markdown.ts";
import { recordSection } from "../report/record.ts";
import type { View } from "../report/view.ts";

const accountOf = async (verdict: Verdict) =>
  (await loadProtocol(verdict.protocol)).account(verdict);

export async function viewOf(verdict: Verdict): Promise<View> {
  const { files: _, ...account } = await accountOf(verdict);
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
export async function filesOf(verdict: Verdict): Promise<Record<string, string>> {
  const report = renderMarkdown(await viewOf(verdict));
  const own = Object.entries((await accountOf(verdict)).files ?? {});
  return {
    "verdict.md": report,
    "ledger.md": renderMarkdownPage("Ledger", verdict.claims.map(ledgerEntry)),
    ...Object.fromEntries(
      own.map(([name, file]) => [name, file === "report" ? report : file.text]),
    ),
  };
}
