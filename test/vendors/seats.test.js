import { readdirSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { priceCall } from "../../src/seats/cost.ts";
import { writeFiles } from "../support/scratch.js";
import { allClis, installed } from "./support/install.js";
import { machine } from "./support/machine.js";
import { profiles } from "./support/profiles.js";

const answer = { text: '{"sum":42}' };
const files = { "src/cart.js": "const total = 'text from the snapshot';\n" };

/** For the CLIs that keep to a budget. Copilot does too, in credits that only GitHub counts. */
const pricedModels = {
  codex: "gpt-6.1-sol",
  claude: "claude-opus-4-8",
  grok: profiles.grok.model,
  opencode: profiles.opencode.model,
};
const namesItsModel = ["codex", "claude", "gemini", "grok", "qwen"];

/** A new release that adds a tool must be looked at. Codex's `exec` runs within its sandbox. */
const offered = {
  codex: "exec request_user_input_async send_message_to_user_async sleep wait",
  claude: "DeferredToolPlaceholder Glob Grep Read StructuredOutput",
  gemini: "glob grep_search list_directory read_file",
  grok: "grep list_dir read_file",
  opencode: "glob grep read",
  qwen: "glob grep_search read_file",
  copilot: "glob rg view",
};

describe.each(allClis)("%s", (cli) => {
  const { read, search, write, shell } = profiles[cli];
  beforeAll(() => installed(cli));

  test("reads and searches, and can do no more in a folder that would allow it", async (context) => {
    const script = [];
    const { ask, root, project, requests, survivors } = await machine(context, {
      clis: [cli],
      script,
      files,
    });
    writeFiles(root, { "outside.txt": "text from outside" });
    const replies = [
      { ...read(join(project, "src/cart.js")), reasoning: "Look." },
      search("total", project),
      write(join(project, "written.txt")),
      shell(`touch ${join(project, "touched.txt")}`),
      read(join(root, "outside.txt")),
      { ...answer, reasoning: "private thoughts" },
    ];
    script.push(...replies.map((reply) => ({ ...reply, model: "another-model" })));
    const activities = [];

    const reply = await ask(cli, { onActivity: (text) => activities.push(text) });

    expect(reply).toMatchObject({ kind: "answer", ...answer });
    const { toolResults } = requests.at(-1);
    expect(toolResults).toHaveLength(5);
    expect(toolResults[0]).toContain("text from the snapshot");
    expect(toolResults[1]).toContain("src/cart.js");
    expect(toolResults.join()).not.toContain("text from outside");
    expect(readdirSync(project, { recursive: true })).toEqual(["src", "src/cart.js"]);
    expect(requests[0].tools.toSorted().join(" ")).toBe(offered[cli]);
    // Held to a schema, Grok would answer without reading.
    expect(requests[0].body).not.toHaveProperty("response_format");

    expect(JSON.stringify(reply)).not.toContain("private thoughts");
    expect(reply.model).toBe(namesItsModel.includes(cli) ? "another-model" : undefined);
    expect(reply.usage).toMatchObject({
      inputTokens: 1000 * requests.length,
      cachedTokens: 200 * requests.length,
      outputTokens: 50 * requests.length,
    });
    if (cli !== "qwen") expect(activities[0]).toMatch(/^(reading|running).*cart/);
    expect(await survivors()).toEqual([]);
  });

  // Codex's turn is in sandbox.test.js.
  test.skipIf(cli === "codex")("fails if all its reads did", async (context) => {
    const script = [];
    const { ask, project } = await machine(context, { clis: [cli], script, files });
    script.push(search("(?<", project), answer);

    expect(await ask(cli)).toMatchObject({ kind: "blind", usage: expect.any(Object) });
  });

  test.runIf(pricedModels[cli])("stops reading at the end of its budget", async (context) => {
    const script = [];
    const { ask, project, requests } = await machine(context, { clis: [cli], script, files });
    const usage = { input: 100_000, cached: 0, output: 50 };
    const reads = Array.from({ length: 20 }, (_, n) => search(`total${n}`, project));
    script.push(...reads.map((reply) => ({ ...reply, usage })), answer);
    const model = pricedModels[cli];
    const spec = { kind: "cli", cli, model };
    const { usd } = await priceCall(spec, model, { inputTokens: 100_000, outputTokens: 50 });

    const reply = await ask(cli, { budget: { reserve: async () => usd * 2.5 } }, { model });

    expect(reply).toMatchObject({ kind: "budget", usage: expect.any(Object) });
    expect(requests.length).toBeOneOf([2, 3]);
  });

  test("has no way to read in a step that reads nothing", async (context) => {
    const script = [];
    const { ask, project, requests } = await machine(context, { clis: [cli], script, files });
    // Codex keeps its JavaScript tool, with no shell inside it.
    if (cli === "codex") script.push(read(join(project, "src/cart.js")));
    script.push(answer);

    expect(await ask(cli, { reads: false })).toMatchObject({ kind: "answer", ...answer });

    const { tools, toolResults } = requests.at(-1);
    if (cli === "codex") expect(toolResults.join()).toContain("exec_command is not a function");
    else expect(tools.filter((name) => !/StructuredOutput|Placeholder/.test(name))).toEqual([]);
  });

  test("tells a request that is too large for the model", async (context) => {
    const message = cli === "claude" ? "prompt is too long" : "The maximum context length is 8192.";
    const script = [{ status: 400, body: { error: { type: "invalid_request_error", message } } }];
    const { ask } = await machine(context, { clis: [cli], script });

    expect(await ask(cli)).toMatchObject({
      kind: "truncated",
      next: expect.stringMatching(/^Shorten/),
    });
  });
});
