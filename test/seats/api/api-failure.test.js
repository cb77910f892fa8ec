import { describe, expect, test } from "vitest";
import { mockApi } from "../../support/mock-api.js";
import { ANSWER, ask, askRaw, KEY, providers, request, seatWithMock } from "./ask.js";

const error = (status, message, headers) => ({ status, body: { error: { message } }, headers });

const list = { tool: "list", args: {} };

describe.each(providers)("%s", (provider) => {
  test.each([
    ["401", "auth", undefined],
    ["404", "wrong-model", undefined],
    ["429", "rate-limit", 2000],
    ["quota", "quota", undefined],
    ["500", "crashed", 2000],
    ["cut", "truncated", undefined],
    ["unfinished", "truncated", undefined],
    ["token-limit", "truncated", undefined],
    ["empty", "empty", undefined],
  ])("%s is %s after one request, with a next step", async (fault, kind, retryAfterMs) => {
    const { reply, requests } = await ask(provider, [{ fault }]);
    expect([reply.kind, reply.retryAfterMs]).toEqual([kind, retryAfterMs]);
    expect(reply.next).toMatch(/\w/);
    expect(requests).toHaveLength(1);
    if (kind === "quota") expect(Date.parse(reply.resetsAt)).toBeGreaterThan(Date.now() + 1e7);
  });

  test("a prompt past the context is truncated", async () => {
    const { reply } = await ask(provider, [], {
      prompt: "word ".repeat(900),
      server: { context: 1000 },
    });
    expect(reply).toMatchObject({ kind: "truncated", words: expect.stringMatching(/too large/) });
  });

  test("a token count that shows a cut is truncated, however good the answer", async () => {
    const script = [{ text: ANSWER, usage: { input: 4096 } }];
    const { reply } = await ask(provider, script, { prompt: "word ".repeat(9000) });
    expect(reply).toMatchObject({ kind: "truncated", message: expect.stringContaining("4096") });
  });

  test("a hang ends as a timeout when the signal aborts", async () => {
    const deadline = new AbortController();
    const hang = () => {
      deadline.abort();
      return { fault: "hang" };
    };
    const { reply } = await ask(provider, hang, { signal: deadline.signal });
    expect(reply.kind).toBe("timeout");
  });

  test("a key that the server quotes back is not in the message", async () => {
    const { reply } = await ask(provider, [error(401, `Incorrect API key provided: ${KEY}`)]);
    expect(JSON.stringify(reply)).not.toContain(KEY);
    expect(reply.message).toContain("Incorrect API key provided");
    expect(reply.next).toContain("TEST_KEY");
  });
});

test("a missing key is named, and nothing is sent", async () => {
  const { reply, requests } = await ask("openai", [], { settings: { apiKeyEnv: "OTHER_KEY" } });
  expect(reply).toMatchObject({ kind: "auth", message: "OTHER_KEY is not set." });
  expect(requests).toEqual([]);
});

test("a signal that has already aborted sends nothing", async () => {
  const { reply, requests } = await ask("openai", [], { signal: AbortSignal.abort() });
  expect([reply.kind, requests]).toEqual(["timeout", []]);
});

test("a failure still counts the tokens of the requests before it", async () => {
  const { reply } = await ask("openai", [list, { fault: "401" }]);
  expect(reply).toMatchObject({ kind: "auth", usage: { inputTokens: 1000 } });
});

test("a count that falls, as when the server drops the task, is truncated", async () => {
  const script = [
    { ...list, usage: { input: 3900 } },
    { text: ANSWER, usage: { input: 700 } },
  ];
  expect((await ask("compatible", script)).reply.kind).toBe("truncated");
});

test.each([429, 529])("after a %i amid the reading, only that turn is repeated", async (status) => {
  const busy = error(status, "Busy", { "retry-after": "0" });
  const { reply, requests } = await ask("anthropic", [list, list, busy, busy, { text: ANSWER }]);
  expect(reply.text).toBe(ANSWER);
  expect(requests.map(({ toolResults }) => toolResults.length)).toEqual([0, 1, 2, 2, 2]);

  const lasting = await ask("anthropic", [list, busy]);
  expect([lasting.requests.length, lasting.reply.retryAfterMs]).toEqual([5, undefined]);
});

test("OpenRouter's failure gives the cause that its provider gave", async () => {
  const settings = { model: "google/gemini-3.1-pro-preview" };
  const raw = JSON.stringify({ error: { message: "The region is closed." } });
  const body = { error: { code: 400, message: "Provider returned error", metadata: { raw } } };
  const { reply } = await ask("openrouter", [{ status: 400, body }], { settings });
  expect(reply.message).toContain("The region is closed.");
});

test("the mock refuses an adapter that does not hand signed reasoning back", async () => {
  const script = [{ ...list, reasoning: "Look first." }, { text: ANSWER }];
  const { reply } = await ask("compatible", script, { settings: { model: "google/gemini-3" } });
  expect(reply.kind).toBe("crashed");
});

test("Ollama's error within a stream is told, and text in its last line is kept", async () => {
  const head = { model: "qwen3:8b", created_at: "2026-01-01T00:00:00Z" };
  const line = (content, more) =>
    `${JSON.stringify({ ...head, message: { role: "assistant", content }, done: false, ...more })}\n`;
  const broken = await askRaw("ollama", `${line("{")}{"error":"out of memory"}\n`);
  expect(broken.message).toContain("out of memory");
  const whole = await askRaw("ollama", line("{") + line("}", { done: true, done_reason: "stop" }));
  expect(whole.text).toBe("{}");
});

test.each([
  [{ "retry-after": "7" }, 7000],
  [{ "retry-after": "7", "retry-after-ms": "6500" }, 6500],
  [{ "retry-after": "Thu, 01 Jan 2015 00:00:00 GMT" }, 0],
])("%j sets the wait", async (headers, wait) => {
  const { reply } = await ask("openai", [error(429, "Slow down", headers)]);
  expect(reply).toMatchObject({ kind: "rate-limit", retryAfterMs: wait });
});

const googleLimit = (quotaId) => ({
  status: 429,
  body: {
    error: {
      code: 429,
      status: "RESOURCE_EXHAUSTED",
      message: "You exceeded your current quota, please check your plan and billing details.",
      details: [{ violations: [{ quotaId }] }, { retryDelay: "31s" }],
    },
  },
});

test.each([
  ["google", googleLimit("GenerateRequestsPerMinutePerProject"), "rate-limit", 31_000],
  ["google", googleLimit("GenerateRequestsPerDayPerProject"), "quota", undefined],
  ["google", error(400, "API key not valid. Please pass a valid API key."), "auth", undefined],
  [
    "xai",
    { status: 400, body: { code: "x", error: "Incorrect API key provided" } },
    "auth",
    undefined,
  ],
  ["anthropic", error(400, "Your credit balance is too low"), "quota", undefined],
  ["anthropic", error(529, "Overloaded"), "crashed", 2000],
  ["anthropic", error(400, "prompt is too long: 250000 tokens"), "truncated", undefined],
  ["openai", error(429, "You exceeded your current quota."), "quota", undefined],
  ["openai", error(429, "Request too large for gpt-5.5 on tokens per min"), "truncated", undefined],
  ["openrouter", error(402, "Insufficient credits"), "quota", undefined],
  ["openrouter", error(403, "Your input was flagged by moderation"), "refused", undefined],
])("%s: case %# is told apart by its words", async (provider, response, kind, wait) => {
  const { reply } = await ask(provider, [response]);
  expect([reply.kind, reply.retryAfterMs]).toEqual([kind, wait]);
});

const response = { id: "r", object: "response", created_at: 1, model: "m", output: [] };
const created = { type: "response.created", response };
const usage = { input_tokens: 1, output_tokens: 1 };
const started = { type: "message_start", message: { id: "m", model: "m", usage } };
const words = (content, finish_reason) => ({ choices: [{ delta: { content }, finish_reason }] });

test.each([
  [
    "openai",
    [
      created,
      {
        type: "response.incomplete",
        response: { usage, incomplete_details: { reason: "content_filter" } },
      },
    ],
  ],
  [
    "anthropic",
    [
      started,
      { type: "message_delta", delta: { stop_reason: "refusal" }, usage },
      { type: "message_stop" },
    ],
  ],
  ["google", [{ promptFeedback: { blockReason: "PROHIBITED_CONTENT" } }]],
  ["google", [{ candidates: [{ finishReason: "RECITATION" }] }]],
  ["compatible", [{ choices: [{ delta: { refusal: "No." }, finish_reason: "stop" }] }]],
])("%s: refusal %# is refused, not empty", async (provider, events) => {
  expect((await askRaw(provider, events)).kind).toBe("refused");
});

test.each([
  ["anthropic", [started, { type: "error", error: { type: "overloaded_error", message: "Busy" } }]],
  ["openrouter", [words(ANSWER), { error: { code: 502, message: "Busy" } }]],
  [
    "openai",
    [
      created,
      {
        type: "error",
        sequence_number: 1,
        error: { type: "server_error", code: "server_error", message: "Busy" },
      },
    ],
  ],
  [
    "xai",
    [
      created,
      { type: "response.failed", response: { error: { code: "server_error", message: "Busy" } } },
    ],
  ],
])("%s: a server's error within a stream may be retried", async (provider, events) => {
  expect(await askRaw(provider, events)).toMatchObject({
    kind: "crashed",
    message: expect.stringContaining("Busy"),
    retryAfterMs: 2000,
  });
});

test("an event that cannot be read fails the call, and is not quoted", async () => {
  const reply = await askRaw("compatible", [{ choices: "private thought" }, words(ANSWER, "stop")]);
  expect(reply.message).toBe("The call failed: the server sent an event that cannot be read.");
});

test("a whole answer in a stream that never finishes is not taken", async () => {
  expect((await askRaw("compatible", [words(ANSWER)])).kind).toBe("truncated");
});

test("an answer over the limit is stopped", async () => {
  const reply = await askRaw("compatible", Array(17).fill(words("x".repeat(2 ** 20))));
  expect(reply).toMatchObject({ kind: "truncated", message: expect.stringContaining("16 MB") });
});

test.each(providers)(
  "%s: a web page in place of the API points to the address",
  async (provider) => {
    const reply = await askRaw(provider, "<html>Sign in</html>");
    expect(reply).toMatchObject({ kind: "empty", next: expect.stringContaining("address") });
  },
);

test("a server that is not running is named, with how to start it", async () => {
  const { seat, api } = await seatWithMock("ollama", []);
  api.close();
  const reply = await seat.ask(request());
  expect(reply.message).toContain(`${new URL(api.url).host} cannot be reached`);
  expect(reply.next).toContain("ollama serve");
});

test("a redirect does not carry the key elsewhere", async () => {
  const elsewhere = await mockApi([{ text: ANSWER }]);
  const moved = { status: 307, body: {}, headers: { location: `${elsewhere.url}/v1/messages` } };
  const { reply } = await ask("anthropic", [moved]);
  elsewhere.close();
  expect(elsewhere.requests).toEqual([]);
  expect(reply.next).toContain("redirects");
});

test("an effort that the API does not have is named, and nothing is sent", async () => {
  const { reply, requests } = await ask("anthropic", [], { settings: { effort: "huge" } });
  expect([reply.message, requests]).toEqual([expect.stringContaining('no effort "huge"'), []]);
});
