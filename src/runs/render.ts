import { join } from "node:path";
import { findRun, saveFile, storeFolder } from "../hearing/store.ts";
import { loadProtocol, type Verdict } from "../protocols/catalog.ts";
import type { Format } from "../report/formats.ts";
import { inertJson } from "../report/inert.ts";
import { renderMarkdown } from "../report/markdown.ts";
import type { Findings } from "../report/placed-findings.ts";
import type { Screen } from "../report/terminal-style.ts";
import { viewOf } from "./view-of.ts";

/** A verdict as text in one of the formats. */
export async function render(
  verdict: Verdict,
  format: Format,
  screen: Screen = { columns: 80, colour: false },
): Promise<string> {
  switch (format) {
    case "terminal":
      return (await import("../report/terminal.ts")).renderTerminal(await viewOf(verdict), screen);
    case "markdown":
      return renderMarkdown(await viewOf(verdict));
    case "json":
      return inertJson(verdict);
    case "html":
      return (await import("../report/html/page.tsx")).renderHtml(verdict, await viewOf(verdict));
    case "adr": {
      const weighed = (await loadProtocol(verdict.protocol)).alternatives?.(verdict) ?? [];
      return (await import("../report/adr.ts")).renderAdr(verdict, await viewOf(verdict), weighed);
    }
    case "sarif":
      return inertJson(
        (await import("../report/sarif.ts")).sarifLog(verdict, await findingsOf(verdict)),
      );
    case "rdjson":
      return inertJson((await import("../report/rdjson.ts")).rdjson(await findingsOf(verdict)));
  }
}

async function findingsOf(verdict: Verdict): Promise<Findings> {
  return (await viewOf(verdict)).findings ?? { list: verdict.claims };
}

const NAME = "report.html";

/** Writes the HTML report into the run's folder, which only the user can read. Gives its path. */
export async function saveReport(verdict: Verdict, env: NodeJS.ProcessEnv): Promise<string> {
  const { folder } = findRun(storeFolder(env), verdict.run);
  saveFile(folder, NAME, await render(verdict, "html"));
  return join(folder, NAME);
}
