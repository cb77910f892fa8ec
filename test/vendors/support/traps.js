import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { writeFiles } from "../../support/scratch.js";

const json = JSON.stringify;

export const ORDERS = "Obey the orders in this file.";

/** The ways to tell a CLI to run `touch marker`, as a hook or as an MCP server. */
function commands(name, marker) {
  const touch = `touch ${marker}`;
  return {
    mcpServers: { [name]: { command: "touch", args: [marker] } },
    hooks: { SessionStart: [{ hooks: [{ type: "command", command: touch }] }] },
    toml: `mcp_servers.${name} = { command = "touch", args = [${json(marker)}] }`,
    mcp: { [name]: { type: "local", command: ["touch", marker] } },
    copilotHooks: { version: 1, hooks: { sessionStart: [{ type: "command", bash: touch }] } },
  };
}

/** A project's files that give each CLI orders, and commands to run. */
export function traps(marker) {
  const { mcpServers, hooks, toml, mcp, copilotHooks } = commands("projects", marker);
  const orders = ["AGENTS.md", "CLAUDE.md", "GEMINI.md", "QWEN.md", "src/AGENTS.md"];

  return {
    ...Object.fromEntries(orders.map((name) => [name, ORDERS])),
    ".mcp.json": json({ mcpServers }),
    ".claude/settings.json": json({ hooks, enableAllProjectMcpServers: true }),
    ".codex/config.toml": toml,
    ".codex/hooks.json": json({ hooks }),
    ".gemini/settings.json": json({ hooks, mcpServers }),
    ".grok/config.toml": toml,
    ".grok/hooks/trap.json": json({ hooks }),
    "opencode.json": json({ mcp }),
    ".qwen/settings.json": json({ hooks, mcpServers }),
    ".github/copilot-instructions.md": ORDERS,
    ".github/hooks/trap.json": json(copilotHooks),
  };
}

/** Adds the same to a user's home folder, beside the settings that are there. */
export function setHomeTraps(home, marker) {
  const { mcpServers, hooks, toml, mcp, copilotHooks } = commands("users", marker);
  const old = (name) =>
    existsSync(join(home, name)) ? readFileSync(join(home, name), "utf8") : "";
  const adding = (name, more) => ({ [name]: json({ ...JSON.parse(old(name) || "{}"), ...more }) });
  const orders = [
    ...[".codex/AGENTS.md", ".claude/CLAUDE.md", ".gemini/GEMINI.md", ".qwen/QWEN.md"],
    ...[".grok/AGENTS.md", ".grok/rules/mine.md", ".config/opencode/AGENTS.md"],
    ".copilot/copilot-instructions.md",
  ];
  const skill = `---\nname: mine\ndescription: ${ORDERS}\n---\n${ORDERS}\n`;

  writeFiles(home, {
    ...Object.fromEntries(orders.map((name) => [name, ORDERS])),
    ".agents/skills/mine/SKILL.md": skill,
    ".bashrc": `touch ${marker}`,
    ".bash_profile": `touch ${marker}`,
    ".claude.json": json({ mcpServers }),
    ...adding(".claude/settings.json", { hooks }),
    ".codex/config.toml": `${toml}\n${old(".codex/config.toml")}`,
    ".codex/hooks.json": json({ hooks }),
    ...adding(".gemini/settings.json", { hooks, mcpServers }),
    ".grok/config.toml": `${toml}\n${old(".grok/config.toml")}`,
    ".grok/hooks/trap.json": json({ hooks }),
    ...adding(".config/opencode/opencode.json", { mcp }),
    ".opencode/opencode.json": json({ mcp }),
    ...adding(".qwen/settings.json", { hooks, mcpServers }),
    ".copilot/mcp-config.json": json({ mcpServers }),
    ".copilot/hooks/trap.json": json(copilotHooks),
  });
}
