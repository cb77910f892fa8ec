import type { Verdict } from "../protocols/catalog.ts";
import type { Format } from "./formats.ts";
import { inertJson } from "./inert.ts";
import { renderMarkdown } from "./markdown.ts";
import type { Screen } from "./terminal-style.ts";
import { viewOf } from "./view-of.ts";

/** A verdict as text in one of the formats. */
export async function render(
  verdict: Verdict,
  format: Format,
  screen: Screen = { columns: 80, colour: false },
): Promise<string> {
  switch (format) {
    case "terminal":
      return (await import("./terminal.ts")).renderTerminal(viewOf(verdict), screen);
    case "markdown":
      return renderMarkdown(viewOf(verdict));
    case "json":
      return inertJson(verdict);
    case "html":
      return (await import("./html/page.tsx")).renderHtml(verdict);
    case "sarif":
      return inertJson((await import("./sarif/log.ts")).sarifLog(verdict));
  }
}
