/** The snapshot's folder for all that is not the project's. Search tools skip dot folders. */
export const EXTRAS = "_tribunal";

const SUFFIX = ".inert";

/** Names from which a vendor CLI takes orders, commands to run, or files to hide from a search. */
const LOADED = [
  String.raw`\.(agents?|claude|claude-plugin|codex|copilot|cursor|gemini|grok|opencode|qwen)`,
  String.raw`(agents?|claude|context|gemini|grok|qwen)(\.local|\.override)?\.md`,
  String.raw`(\.claude|\.lsp|\.mcp|\.?opencode)\.jsonc?`,
  String.raw`\.(cursor|windsurf|cline)rules|\.(gemini|grok|qwen|rg)?ignore`,
  String.raw`copilot-instructions\.md`,
  String.raw`(?<=\.github/)(agents|chatmodes|copilot|instructions|prompts|skills)`,
  String.raw`(?<=\.github/)(extensions|hooks|plugin)`,
  String.raw`(?<=\.(github|vscode)/)(lsp|mcp)\.json`,
  // Git would take a folder with this file for a repository, and obey the config file beside it.
  "^HEAD",
];

/** A name that already ends in the suffix gets another, so that no two files share an alias. */
const LOADED_NAME = new RegExp(`(?<=^|/)(${LOADED.join("|")})(\\${SUFFIX})*(?=/|$)`, "gi");
const EXTRAS_NAME = new RegExp(`^${EXTRAS}(\\${SUFFIX})*(?=/|$)`, "i");

/** The path under which seats see a file: `AGENTS.md` is `AGENTS.md.inert`, which no CLI loads. */
export function aliasOf(path: string): string {
  return path.replace(LOADED_NAME, `$&${SUFFIX}`);
}

/** The same for a path of the project, which may have a folder named as Tribunal's own is. */
function projectAliasOf(path: string): string {
  return aliasOf(path).replace(EXTRAS_NAME, `$&${SUFFIX}`);
}

/** Through a link of this name, a CLI would find files in a folder of any other name. */
export function leadsToLoadedNames(link: string): boolean {
  return /(^|\/)\.(github|vscode)$/i.test(link);
}

/** Both paths of a file that goes to the folder `prefix`, which is empty for the project's own. */
export function namesOf(prefix: string, path: string) {
  return { path: prefix + path, alias: prefix ? aliasOf(prefix + path) : projectAliasOf(path) };
}
