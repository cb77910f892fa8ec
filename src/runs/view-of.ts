import type { Brief } from "../brief/brief.ts";
import { withoutEmphasis } from "../brief/prose.ts";
import { loadProtocol, type Verdict } from "../protocols/catalog.ts";
import { addendumText } from "../report/addenda.ts";
import { amendmentBlocks, whatChanged } from "../report/amended.ts";
import { under } from "../report/blocks.ts";
import { ledgerEntry } from "../report/ledger-entry.ts";
import { renderMarkdown, renderMarkdownPage } from "../report/markdown.ts";
import { ownCheckBlocks } from "../report/own-checks.ts";
import { recordSection } from "../report/record.ts";
import type { Block, View } from "../report/view.ts";

const accountOf = async (verdict: Verdict) =>
  (await loadProtocol(verdict.protocol)).account(verdict);

export async function viewOf(verdict: Verdict): Promise<View> {
  const { files: _, ...account } = await accountOf(verdict);
  const { amended, outcome, addenda = [] } = verdict;
  const added: Block[] =
    addenda.length > 0 ? [{ kind: "list", items: addenda.map(addendumText) }] : [];
  return {
    ...account,
    basis: amended ? `${whatChanged(amended, outcome)} ${account.basis}` : account.basis,
    question: askedIn(verdict.brief),
    warnings: [...verdict.warnings, ...(account.warnings ?? [])],
    lead: [
      ...(amended
        ? [...amendmentBlocks(amended), ...under("As it stands now", account.lead)]
        : account.lead),
      ...ownCheckBlocks(verdict.ownChecks),
      ...under("What you added", added),
    ],
    sections: [...account.sections, recordSection(verdict)],
  };
}

/** A brief with no headings is all question. The whole of it is in brief.md. */
function askedIn({ title, question }: Brief): string {
  const words = withoutEmphasis([title, question].filter(Boolean).join("\n\n"));
  return words.length > 600 ? `${words.slice(0, 500).trimEnd()} … (see brief.md)` : words;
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
