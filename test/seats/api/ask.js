import { once } from "node:events";
import { createServer } from "node:http";
import { onTestFinished } from "vitest";
import { apiSeat } from "../../../src/seats/api/api-seat.ts";
import { mockApi } from "../../support/mock-api.js";
import { scratch } from "../../support/scratch.js";

export const KEY = "dummy-key-1234";
export const ANSWER = '{"position":"no","confidence":0.5,"claims":["x"],"check":null}';

export const models = {
  openai: "gpt-5.5",
  anthropic: "claude-opus-4-8",
  google: "gemini-3.1-pro-preview",
  xai: "grok-4.7",
  openrouter: "qwen/qwen3-coder",
  ollama: "qwen3:8b",
  compatible: "qwen3",
};
export const providers = Object.keys(models);

const schema = {
  type: "object",
  properties: {
    position: { type: "string", enum: ["yes", "no"] },
    confidence: { type: "number", minimum: 0, maximum: 1 },
    claims: { type: "array", items: { type: "string", minLength: 1 }, minItems: 1, maxItems: 6 },
    check: { anyOf: [{ type: "string" }, { type: "null" }] },
  },
  required: ["position", "confidence", "claims", "check"],
  additionalProperties: false,
};

/** An API seat of this provider whose server is a mock that follows `script`. */
export async function seatWithMock(provider, script, settings = {}, server = {}) {
  const api = await mockApi(script, server);
  onTestFinished(api.close);
  const spec = {
    kind: "api",
    name: provider,
    family: "acme",
    provider,
    model: models[provider],
    baseUrl: `${api.url}/v1`,
    apiKeyEnv: "TEST_KEY",
    ...settings,
  };
  return { api, seat: apiSeat(spec, { TEST_KEY: KEY }) };
}

export function request(changes = {}) {
  return {
    step: "position",
    prompt: "Should we ship?",
    schema,
    cwd: changes.cwd ?? scratch({ "src/cart.js": "const a = 1;\nconst total = a + 2;\n" }),
    reads: true,
    files: [],
    signal: new AbortController().signal,
    onActivity() {},
    onSpawn() {},
    ...changes,
  };
}

/** One call: its reply, and the HTTP requests that it made. */
export async function ask(provider, script, { settings, server, ...changes } = {}) {
  const { api, seat } = await seatWithMock(provider, script, settings, server);
  return { reply: await seat.ask(request(changes)), requests: api.requests };
}

/** One call to a server that streams exactly these events, or else sends this text. */
export async function askRaw(provider, events) {
  const stream = Array.isArray(events) && events.map((one) => `data: ${JSON.stringify(one)}\n\n`);
  const server = createServer((incoming, outgoing) => {
    incoming.resume().on("end", () => outgoing.end(stream ? stream.join("") : events));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const settings = { baseUrl: `http://127.0.0.1:${server.address().port}/v1` };
  return (await ask(provider, [], { settings })).reply;
}
