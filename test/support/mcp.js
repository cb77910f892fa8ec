import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { onTestFinished } from "vitest";
import { main } from "./cli.js";

/** The official client, connected to `tribunal mcp` as a `user()` would start it. */
export async function connect({ cwd, env, config }, { flags = [], options } = {}) {
  const client = new Client({ name: "test", version: "0" }, options);
  const args = [main, "mcp", "--config", config, ...flags];
  await client.connect(new StdioClientTransport({ command: process.execPath, args, cwd, env }));
  onTestFinished(() => client.close());

  /** A tool's structured result. Input that its schema refuses gives `{ refused }`. */
  async function call(name, input = {}, options) {
    const result = await client.callTool({ name, arguments: input }, options);
    return result.structuredContent ?? { refused: result.content[0].text };
  }

  /** Calls a tool that starts work, and waits until the run stops. */
  async function settle(name, input) {
    let reply = await call(name, input);
    while (["opening", "running"].includes(reply.state)) {
      reply = await call("wait", { run: reply.run });
    }
    return reply;
  }

  const read = async (uri) => (await client.readResource({ uri })).contents[0].text;
  return { client, call, settle, read };
}
