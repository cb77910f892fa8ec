import { cpSync, existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { main } from "../support/cli.js";
import { agreeing, cart } from "../support/panel.js";
import { writeFiles } from "../support/scratch.js";
import { machine } from "./support/machine.js";
import { profiles } from "./support/profiles.js";

const root = fileURLToPath(new URL("../..", import.meta.url));
const seatProgram = join(root, "test/fixtures/scripted-seat.js");
const skills = ["duel", "model-committee", "tribunal", "tribunal-review"];

/** For each agent: the documented way to add the server, one headless turn, and its calls. */
const hosts = {
  claude: {
    addServer: "mcp add --scope user tribunal -- tribunal mcp",
    turn: (prompt) => ["-p", prompt, "--allowedTools", "mcp__tribunal"],
    listing: (skill) => `- ${skill}: `,
    calls: (args) => [
      { tool: "ToolSearch", args: { query: "select:mcp__tribunal__convene" } },
      { tool: "mcp__tribunal__convene", args },
    ],
  },
  codex: {
    addServer: "mcp add tribunal -- tribunal mcp",
    turn: (prompt) => [
      ...["exec", "--skip-git-repo-check", prompt],
      ...["-c", "mcp_servers.tribunal.required=true"],
      ...["-c", 'mcp_servers.tribunal.default_tools_approval_mode="approve"'],
    ],
    listing: (skill) => `/${skill}/SKILL.md`,
    calls: (args) => [
      {
        tool: "exec",
        input: `text((await tools.mcp__tribunal__convene(${JSON.stringify(args)})).content[0].text)`,
      },
    ],
  },
  gemini: {
    addServer: "mcp add --scope user tribunal tribunal mcp",
    turn: (prompt) => ["-p", prompt, "--allowed-tools", "mcp_tribunal_convene"],
    listing: (skill) => `<name>${skill}</name>`,
    calls: (args) => [{ tool: "mcp_tribunal_convene", args }],
  },
};

/** A machine with one agent, and with `tribunal` on its PATH. */
async function machineWith(context, cli, calls = []) {
  const it = await machine(context, {
    clis: [cli],
    script: [...calls, { text: "Done." }],
    files: cart,
  });
  const launcher = `#!/bin/sh\nexec node '${main}' "$@"\n`;
  writeFileSync(join(it.env.PATH, "tribunal"), launcher, { mode: 0o755 });

  async function agent(...args) {
    const { code, stdout, stderr } = await it.run(cli, ...args);
    expect(code, stdout + stderr).toBe(0);
    return stdout;
  }
  const say = (prompt) => agent(...hosts[cli].turn(prompt), "--model", profiles[cli].model);
  return { ...it, agent, say, sent: () => it.requests.at(-1).text };
}

describe.for(Object.keys(hosts))("%s", (cli) => {
  const host = hosts[cli];

  test.for([[[]], [["--project"]]])(
    "tells its model of the skills after install %j, and not after --remove",
    async ([flags], context) => {
      const { agent, tribunal, say, sent } = await machineWith(context, cli);
      await agent(...host.addServer.split(" "));
      const listed = () => skills.filter((skill) => sent().includes(host.listing(skill)));

      await tribunal("install", cli, ...flags);
      await say("Hello.");
      expect(listed()).toEqual(skills);

      await tribunal("install", cli, ...flags, "--remove");
      await say("Hello.");
      expect(listed()).toEqual([]);
    },
  );

  test("convenes a panel over MCP, which reaches its verdict after the agent has quit", async (context) => {
    const panel = { protocol: "panel", question: "Keep the fee?", seats: ["ash", "elm"] };
    const it = await machineWith(context, cli, host.calls(panel));
    const gate = join(it.home, "gate");
    const seats = {};
    for (const [name, script] of Object.entries(agreeing)) {
      writeFiles(it.home, { [`${name}.json`]: JSON.stringify(script) });
      const held = ["sh", "-c", 'until [ -e "$0" ]; do sleep 0.1; done; exec "$@"', gate];
      const command = [...held, "node", seatProgram, join(it.home, `${name}.json`)];
      seats[name] = { command, family: name };
    }
    writeFiles(it.home, { ".config/tribunal/config.json": JSON.stringify({ seats }) });

    await it.agent(...host.addServer.split(" "));
    await it.say("Convene a panel.").finally(() => writeFileSync(gate, ""));
    const told = it.requests.at(-1).toolResults.at(-1);
    expect(told).toContain('"state":"running"');

    const { stdout } = await it.tribunal("wait", /"run":"([\w-]+)"/.exec(told)[1], "--json");
    expect(JSON.parse(stdout)).toMatchObject({ state: "finished", outcome: "dont" });
  });
});

test.for([
  ["claude", "/tribunal"],
  ["codex", "$tribunal"],
])("%s gives its model the skill's text on %s", async ([cli, call], context) => {
  const { agent, tribunal, say, sent } = await machineWith(context, cli);
  await agent(...hosts[cli].addServer.split(" "));
  expect((await tribunal("install", cli)).stdout).toContain(`type: ${call}-review `);
  await say(`${call}-review my branch`);
  expect(sent()).toContain("--since");
  await say(`${call} Keep the fee?`);
  expect(sent()).toContain("tribunal debate --brief BRIEF");
});

describe("the Claude Code plugin", () => {
  test.for(["plugin.json", "marketplace.json"])("has a valid %s", async (manifest, context) => {
    const { agent } = await machineWith(context, "claude");
    const path = join(root, ".claude-plugin", manifest);
    expect(await agent("plugin", "validate", "--strict", path)).toContain("Validation passed");
  });

  test.for(["marketplace", "folder"])(
    "brings the skills and the server from the %s, and installs no packages",
    async (source, context) => {
      const search = { tool: "ToolSearch", args: { query: "tribunal convene" } };
      const it = await machineWith(context, "claude", [search]);
      for (const part of [".claude-plugin", "skills", "package.json", "package-lock.json"]) {
        cpSync(join(root, part), join(it.project, part), { recursive: true });
      }
      // Claude Code runs `npm ci` for a plugin whose folder has a lockfile, so ours is skills/.
      const mark = join(it.root, "npm-ran");
      writeFileSync(join(it.env.PATH, "npm"), `#!/bin/sh\n: > '${mark}'\n`, { mode: 0o755 });
      if (source === "marketplace") {
        await it.agent("plugin", "marketplace", "add", "./");
        await it.agent("plugin", "install", "tribunal@tribunal");
      }

      const flags = source === "folder" ? ["--plugin-dir", "."] : [];
      await it.agent("-p", "Hello.", "--model", profiles.claude.model, ...flags);
      for (const skill of skills) expect(it.sent()).toContain(`- tribunal:${skill}: `);
      expect(it.requests.at(-1).tools).toContain("mcp__plugin_tribunal_tribunal__convene");
      expect(existsSync(mark)).toBe(false);
    },
  );
});
