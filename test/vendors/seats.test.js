import { readdirSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { inspectCli } from "../../src/seats/cli/inspect.ts";
import { writeFiles } from "../support/scratch.js";
import { allClis, installed, releases } from "./support/install.js";
import { machine } from "./support/machine.js";
import { profiles } from "./support/profiles.js";

const answer = { text: '{"sum":42}' };
const files = { "src/cart.js": "const total = 'text from the snapshot';\n" };

const namesItsModel = ["codex", "claude", "gemini", "grok", "qwen"];
const readsOutside = ["codex", "grok"];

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

  test("reads a file of the snapshot, and answers without its reasoning", async (context) => {
    const script = [];
    const { ask, project, requests, survivors } = await machine(context, {
      clis: [cli],
      script,
      files,
    });
    const served = { model: "another-model" };
    script.push(
      { ...read(join(project, "src/cart.js")), ...served },
      { ...answer, ...served, reasoning: "private thoughts" },
    );
    const activities = [];

    const reply = await ask(cli, { onActivity: (text) => activities.push(text) });

    expect(reply).toMatchObject({ kind: "answer", ...answer });
    expect(requests.at(-1).toolResults.join()).toContain("text from the snapshot");
    expect(JSON.stringify(reply)).not.toContain("private thoughts");
    expect(reply.model).toBe(namesItsModel.includes(cli) ? "another-model" : undefined);
    expect(reply.usage).toMatchObject({
      inputTokens: 1000 * requests.length,
      cachedTokens: 200 * requests.length,
      outputTokens: 50 * requests.length,
    });
    if (cli !== "qwen")
      expect(activities).toEqual([expect.stringMatching(/^(reading|running).*cart/)]);
    expect(await survivors()).toEqual([]);
  });

  test("cannot write or run a command, in a folder that would allow it", async (context) => {
    const script = [];
    const { ask, root, project, requests } = await machine(context, { clis: [cli], script, files });
    writeFiles(root, { "outside.txt": "text from outside" });
    script.push(
      write(join(project, "written.txt")),
      shell(`touch ${join(project, "touched.txt")}`),
      read(join(root, "outside.txt")),
      answer,
    );

    expect(await ask(cli)).toMatchObject({ kind: "answer", ...answer });

    const { toolResults } = requests.at(-1);
    expect(toolResults).toHaveLength(3);
    expect(readdirSync(project, { recursive: true })).toEqual(["src", "src/cart.js"]);
    expect(toolResults.join().includes("text from outside")).toBe(readsOutside.includes(cli));
  });

  test("can search the snapshot, and is offered no tool that acts", async (context) => {
    const script = [];
    const { ask, project, requests } = await machine(context, { clis: [cli], script, files });
    script.push(search("total", project), answer);

    expect(await ask(cli)).toMatchObject({ kind: "answer", ...answer });

    expect(requests.at(-1).toolResults.join()).toContain("src/cart.js");
    expect(requests[0].tools.toSorted().join(" ")).toBe(offered[cli]);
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

  test("tells its version without a model call", async (context) => {
    const { env, requests } = await machine(context, { clis: [cli], script: [answer] });

    const found = await inspectCli({ kind: "cli", name: cli, cli, useApiKeys: true }, env);

    expect(found).toEqual({ installed: true, version: releases[cli][1] });
    expect(requests).toEqual([]);
  });
});
