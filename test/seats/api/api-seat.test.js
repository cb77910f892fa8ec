import { describe, expect, test } from "vitest";
import { apiSeat } from "../../../src/seats/api/api-seat.ts";
import { mockApi } from "../../support/mock-api.js";
import { scratch } from "../../support/scratch.js";
import { ANSWER, ask, askRaw, KEY, models, providers, request, seatWithMock } from "./ask.js";

const readCart = { tool: "read", args: { path: "src/cart.js" } };

function schemaSent({ body }) {
  return (
    body.text?.format?.schema ??
    body.output_config?.format?.schema ??
    body.generationConfig?.responseSchema ??
    body.format ??
    body.response_format?.json_schema.schema
  );
}

describe.each(providers)("%s", (provider) => {
  test("reads a file with a tool, hands its reasoning back, then answers", async () => {
    const activity = [];
    const script = [{ ...readCart, reasoning: "Look first." }, { text: ANSWER }];
    const onActivity = (text) => activity.push(text);
    const { reply, requests } = await ask(provider, script, { onActivity });

    expect(reply).toMatchObject({
      kind: "answer",
      text: ANSWER,
      model: models[provider],
      usage: { inputTokens: 2000, outputTokens: 100, requests: [{ inputTokens: 1000 }, {}] },
    });
    expect(requests[0]).toMatchObject({ key: KEY, tools: ["read", "search", "list"] });
    expect(requests[1].toolResults.join()).toContain("1\tconst a = 1;\n2\tconst total = a + 2;");
    expect(activity).toEqual(["reading src/cart.js"]);
  });

  test("a step that may not read is one request, with the schema and no tools or files", async () => {
    const changes = { reads: false, files: ["src/cart.js"] };
    const { reply, requests } = await ask(provider, [{ text: ANSWER }], changes);

    expect(reply.text).toBe(ANSWER);
    expect(requests).toHaveLength(1);
    expect(requests[0].tools).toEqual([]);
    expect(requests[0].text).not.toContain("const total");
    expect(schemaSent(requests[0]).properties.position.enum).toEqual(["yes", "no"]);
  });

  test("reports the model that answered, not the one asked for", async () => {
    const { reply } = await ask(provider, [{ text: ANSWER, model: "other-1" }]);
    expect(reply.model).toBe("other-1");
  });

  test("sends the effort", async () => {
    const { requests } = await ask(provider, [{ text: ANSWER }], { settings: { effort: "high" } });
    expect(JSON.stringify(requests[0].body)).toMatch(/(?:effort|thinkingLevel|think)":"high"/);
  });
});

test.each(["openai", "xai"])("%s is told to store nothing", async (provider) => {
  const { requests } = await ask(provider, [readCart, { text: ANSWER }]);
  expect(requests.map(({ path, body }) => [path, body.store])).toEqual([
    ["/v1/responses", false],
    ["/v1/responses", false],
  ]);
});

test.each([
  ["openai", /^$/, /"strict":true/],
  ["anthropic", /"(?:minimum|maximum|minLength|maxItems)"/, /"output_config"/],
  ["google", /"(?:minLength|maxItems|additionalProperties|anyOf)"/, /"nullable":true/],
  ["xai", /"(?:minLength|minItems|maxItems)"/, /"maximum":1/],
  ["openrouter", /"(?:minimum|maximum|minLength|maxItems)"/, /"strict":true/],
])("%s gets no schema keyword that it refuses", async (provider, refused, kept) => {
  const { requests } = await ask(provider, [{ text: ANSWER }], { reads: false });
  expect(JSON.stringify(schemaSent(requests[0]))).not.toMatch(refused);
  expect(JSON.stringify(requests[0].body)).toMatch(kept);
});

test.each([
  ["openai", {}, true],
  ["anthropic", {}, true],
  ["xai", {}, false],
  ["google", {}, true],
  ["google", { model: "gemini-2.5-pro" }, false],
  ["ollama", {}, false],
  ["compatible", { structuredOutput: true }, true],
  ["openai", { structuredOutput: false }, false],
])("%s with %j gets the schema beside its tools: %s", async (provider, settings, isSent) => {
  const { requests } = await ask(provider, [{ text: ANSWER }], { settings });
  expect(requests).toHaveLength(1);
  expect(schemaSent(requests[0]) !== undefined).toBe(isSent);
});

test("a model that Anthropic's adapter does not know answers, and is not held to 4,096 tokens", async () => {
  const settings = { model: "next-model" };
  const { reply, requests } = await ask("anthropic", [{ text: ANSWER }], { settings });
  expect(reply.text).toBe(ANSWER);
  expect(requests[0].body.max_tokens).toBe(64_000);
});

test.each(["compatible", "anthropic"])(
  "%s must answer in its twentieth request",
  async (provider) => {
    const mayRead = ({ tools, body }) => tools.length > 0 && body.tool_choice?.type !== "none";
    const { reply, requests } = await ask(provider, (sent) =>
      mayRead(sent) ? readCart : { text: ANSWER },
    );
    expect(reply.text).toBe(ANSWER);
    expect(requests).toHaveLength(20);
    expect(schemaSent(requests.at(-1))).toBeDefined();
  },
);

test("a model that never stops reading ends as empty, once its budget is read", async () => {
  const cwd = scratch({ "src/cart.js": `${"x".repeat(99)}\n`.repeat(1000) });
  const { reply, requests } = await ask("compatible", [readCart], { cwd });
  expect(reply).toMatchObject({ kind: "empty", usage: { inputTokens: 1000 * requests.length } });
  expect(requests.length).toBeLessThan(14);
});

test("a model is told of a wrong tool or wrong arguments, and goes on", async () => {
  const script = [
    { tool: "write", args: { path: "a" } },
    { tool: "read", args: {} },
    { text: ANSWER },
  ];
  const { reply, requests } = await ask("compatible", script);
  expect(reply.text).toBe(ANSWER);
  expect(requests[2].toolResults).toEqual([
    expect.stringContaining("unavailable tool 'write'"),
    expect.stringContaining("Invalid input for tool read"),
  ]);
});

test("a model without tools gets the named files and folders, with line numbers", async () => {
  const cwd = scratch({ "a.js": "one\ntwo\n", "lib/deep/b.js": "three\n", "c.js": "unnamed\n" });
  const changes = { cwd, files: ["a.js", "lib", "gone.js"], settings: { tools: false } };
  const { requests } = await ask("ollama", [{ text: ANSWER }], changes);

  expect(requests[0].tools).toEqual([]);
  expect(requests[0].text).toContain('File "a.js":\n1\tone\n2\ttwo');
  expect(requests[0].text).toContain('File "lib/deep/b.js":\n1\tthree');
  expect(requests[0].text).toContain("gone.js does not exist");
  expect(requests[0].text).not.toContain("unnamed");
});

test("files too large to inline are refused before any request, never trimmed", async () => {
  const cwd = scratch({ "a.txt": "word\n".repeat(110_000) });
  const changes = { cwd, files: ["a.txt"], settings: { tools: false } };
  const { reply, requests } = await ask("ollama", [{ text: ANSWER }], changes);
  expect(reply.message).toContain("512 KB");
  expect(requests).toEqual([]);
});

test.each([
  [400, "library/gemma3:4b does not support tools"],
  [404, "No endpoints found that support tool use."],
  [400, '"auto" tool choice requires --enable-auto-tool-choice and --tool-call-parser to be set'],
  [500, "tools param requires --jinja flag"],
])("after %i %s, the next attempt inlines the files", async (status, message) => {
  const script = [{ status, body: { error: { message } } }, { text: ANSWER }];
  const { seat, api } = await seatWithMock("compatible", script);
  const asked = request({ files: ["src/cart.js"] });

  expect(await seat.ask(asked)).toMatchObject({ kind: "crashed", retryAfterMs: 1 });
  expect(api.requests).toHaveLength(1);
  expect((await seat.ask(asked)).text).toBe(ANSWER);
  expect(api.requests[1].tools).toEqual([]);
  expect(api.requests[1].text).toContain("2\tconst total");
});

test("after a server turns the schema down, the next attempt goes without", async () => {
  const body = { error: { message: "This response_format type is unavailable now" } };
  const { seat, api } = await seatWithMock("compatible", [{ status: 400, body }, { text: ANSWER }]);

  expect((await seat.ask(request({ reads: false }))).next).toContain("structuredOutput: false");
  expect((await seat.ask(request({ reads: false }))).text).toBe(ANSWER);
  expect(api.requests.map((sent) => schemaSent(sent) !== undefined)).toEqual([true, false]);
});

test("a schema that Anthropic finds too complex is left out of the next attempt", async () => {
  const error = {
    type: "invalid_request_error",
    message: "Schema is too complex for compilation.",
  };
  const script = [{ status: 400, body: { type: "error", error } }, { text: ANSWER }];
  const { seat, api } = await seatWithMock("anthropic", script);
  expect((await seat.ask(request())).retryAfterMs).toBe(1);
  expect((await seat.ask(request())).text).toBe(ANSWER);
  expect(api.requests.map((sent) => schemaSent(sent) !== undefined)).toEqual([true, false]);
});

test.each([
  ["claude-opus-4-8", "adaptive"],
  ["claude-opus-5-5", "adaptive"],
  ["claude-haiku-4-5", undefined],
  ["claude-opus-4-20250514", undefined],
])("%s is asked for thinking that is %s", async (model, type) => {
  const { requests } = await ask("anthropic", [{ text: ANSWER }], { settings: { model } });
  expect(requests[0].body.thinking?.type).toBe(type);
});

test("OpenRouter is asked to cache for Claude", async () => {
  const settings = { model: "anthropic/claude-opus-4.8", family: "anthropic" };
  const { requests } = await ask("openrouter", [{ text: ANSWER }], { settings });
  expect(requests[0].body.cache_control).toEqual({ type: "ephemeral" });
});

test("Ollama gets a context that holds the prompt, and is told to drop nothing", async () => {
  const prompt = "x".repeat(200_000);
  const { reply, requests } = await ask("ollama", [{ text: ANSWER, usage: { input: 5e4 } }], {
    prompt,
  });
  expect(reply.text).toBe(ANSWER);
  expect(requests[0].body).toMatchObject({
    truncate: false,
    shift: false,
    options: { num_ctx: 131_072 },
  });
  expect(requests[0].body).not.toHaveProperty("think");
});

test("with `contextTokens`, a model is told to answer before it has read more than it holds", async () => {
  const cwd = scratch({ "src/cart.js": "const total = price * count;\n".repeat(3000) });
  const script = ({ tools, tokens }) => ({
    ...(tools.length > 0 ? readCart : { text: ANSWER }),
    usage: { input: tokens },
  });
  const { reply } = await ask("ollama", script, { cwd, settings: { contextTokens: 16_000 } });
  expect(reply.text).toBe(ANSWER);
});

test("a prompt of 400 KB arrives whole", async () => {
  const prompt = `start ${"ä@b ".repeat(80_000)}end`;
  const { requests } = await ask("anthropic", [{ text: ANSWER }], { prompt });
  expect(requests[0].text).toContain(prompt);
});

test.each(providers)("%s: reasoning is not kept", async (provider) => {
  const { reply } = await ask(provider, [{ text: ANSWER, reasoning: "private thought" }]);
  expect(reply.text).toBe(ANSWER);
});

test("reasoning that a local server leaves in the text is not kept", async () => {
  const { reply } = await ask("ollama", [{ text: `<think>Perhaps {"a": 1}</think>\n${ANSWER}` }]);
  expect(reply.text).toBe(ANSWER);
});

const said = { choices: [{ delta: { content: ANSWER }, finish_reason: "stop" }] };

test("a model and a usage that the server did not tell are not made up", async () => {
  expect(await askRaw("compatible", [said])).toEqual({ kind: "answer", text: ANSWER });
});

test("a server's own word for a finished answer is accepted", async () => {
  const choices = [{ delta: { content: ANSWER }, finish_reason: "eos" }];
  expect((await askRaw("compatible", [{ choices }])).text).toBe(ANSWER);
});

test("OpenRouter's own figure for the cost is passed on", async () => {
  const usage = { prompt_tokens: 10, completion_tokens: 2, total_tokens: 12, cost: 0.25 };
  const reply = await askRaw("openrouter", [said, { choices: [], usage }]);
  expect(reply.usage).toMatchObject({ inputTokens: 10, usd: 0.25 });
});

test.each([
  ["openai", "OPENAI_BASE_URL", "/v1", "OPENAI_API_KEY", "/v1/responses"],
  ["openai", "OPENAI_BASE_URL", "/", "OPENAI_API_KEY", "/v1/responses"],
  ["anthropic", "ANTHROPIC_BASE_URL", "", "ANTHROPIC_API_KEY", "/v1/messages"],
  ["anthropic", "ANTHROPIC_BASE_URL", "/v1/", "ANTHROPIC_API_KEY", "/v1/messages"],
  ["anthropic", "ANTHROPIC_BASE_URL", "/gateway", "ANTHROPIC_API_KEY", "/gateway/v1/messages"],
  ["google", "GOOGLE_GEMINI_BASE_URL", "", "GOOGLE_API_KEY", "/v1beta/models/"],
  ["xai", "XAI_BASE_URL", "/v1", "XAI_API_KEY", "/v1/responses"],
  ["openrouter", "OPENROUTER_BASE_URL", "", "OPENROUTER_API_KEY", "/api/v1/chat/completions"],
  ["ollama", "OLLAMA_HOST", "", undefined, "/api/chat"],
  ["ollama", "OLLAMA_HOST", "/v1", undefined, "/api/chat"],
])("%s follows %s ending in %j", async (provider, variable, ending, keyVariable, path) => {
  const api = await mockApi([{ text: ANSWER }]);
  const url = provider === "ollama" ? api.url.replace("http://", "") : api.url;
  const env = { [variable]: url + ending, [keyVariable ?? "OPENAI_API_KEY"]: `${KEY}\n` };
  const spec = { kind: "api", name: "a", family: "a", provider, model: models[provider] };
  await apiSeat(spec, env).ask(request());
  api.close();

  expect(api.requests[0].path.slice(0, path.length)).toBe(path);
  expect(api.requests[0].key).toBe(keyVariable && KEY);
});

test("an event that an adapter does not know is passed over if it is only a heartbeat", async () => {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const reply = await askRaw("anthropic", [
    { type: "message_start", message: { id: "m", model: "m", usage } },
    { type: "keepalive" },
    { type: "content_block_start", index: 0, content_block: { type: "text", text: "" } },
    { type: "content_block_delta", index: 0, delta: { type: "text_delta", text: ANSWER } },
    { type: "message_delta", delta: { stop_reason: "end_turn" }, usage },
    { type: "message_stop" },
  ]);
  expect(reply.text).toBe(ANSWER);
});
