import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { gunzipSync } from "node:zlib";
import { anthropic } from "./dialects/anthropic.js";
import { chat } from "./dialects/chat.js";
import { gemini } from "./dialects/gemini.js";
import { ollama } from "./dialects/ollama.js";
import { responses } from "./dialects/responses.js";

const dialects = { responses, chat, anthropic, gemini, ollama };
const USUAL = { input: 1000, cached: 200, written: 0, output: 50 };
const statuses = { 401: 401, 404: 404, 429: 429, quota: 429, 500: 500 };

/**
 * A model API on loopback that speaks five dialects, told apart by the request's path: OpenAI's
 * Responses, chat completions, Anthropic's Messages, Gemini and Ollama. Any base path works.
 *
 *     const api = await mockApi([{ tool: "read", args: { path: "a.js" } }, { text: "Done." }]);
 *     onTestFinished(api.close);
 *     // … point a client at `${api.url}/v1`, then look at `api.requests`.
 *
 * `script` is a list of replies, served in order with the last one repeating, or a function,
 * perhaps async, from a request to a reply.
 *
 * A reply is one of
 * - `{ text }`, an answer;
 * - `{ tool, args }`, a tool call; `{ tool, input }` calls a free-form tool of the Responses API;
 * - `{ fault }`, where the fault is an HTTP error ("401", "404", "429" with a wait of two seconds,
 *   "quota" with one of three hours, "500"), or "cut" (the socket is reset halfway through `text`),
 *   "unfinished" (the stream just ends there), "token-limit", "empty" or "hang";
 * - `{ status, body, headers }`, any other HTTP response.
 *
 * It may add `model` (the model that claims to answer), `reasoning` (private thoughts before the
 * answer), `headers` and `usage`, as `{ input, cached, written, output }`. That is by default 1,000
 * tokens in, 200 of them cached, and 50 out.
 *
 * A request is `{ dialect, path, model, key, tools, toolResults, text, tokens, mostOutput, headers,
 * body }`: `tools` are the names on offer, `toolResults` what earlier calls returned, `text` every
 * string in the body, and `tokens` a quarter of its length. `models` are the ids that `GET /models`
 * lists.
 *
 * As the vendors do, it refuses a request of more than `context` tokens, and one that sends a tool
 * call back without the signed reasoning that came with it. Ollama cuts a long one, unless told not to.
 */
export async function mockApi(script, { models = [], context = 1_000_000 } = {}) {
  const requests = [];
  const signedCalls = [];
  const replyTo = Array.isArray(script)
    ? () => script[Math.min(requests.length, script.length) - 1]
    : script;

  const server = createServer(async (incoming, outgoing) => {
    const request = await readRequest(incoming).catch(() => undefined);
    if (!request) return serveOther(incoming.url, outgoing, models);
    const serial = requests.push(request);
    const dialect = dialects[request.dialect];
    const { body } = request;
    const refuse = (why) => sendJson(outgoing, 400, dialect.refusal(why, request));

    const signatures = signedCalls.map(({ signature }) => signature);
    if (signedCalls.some((call) => dialect.dropsReasoning?.(body, call, signatures)))
      return refuse("reasoning");
    const room = Math.min(context, dialect.context?.(body) ?? context);
    if (request.tokens > room && !dialect.cuts?.(body)) return refuse("context");

    const reply = { ...(await replyTo(request)), serial, signature: btoa(`signature ${serial}`) };
    if (request.tokens > room) reply.usage = { input: room };
    if (reply.tool && reply.reasoning) signedCalls.push(reply);
    await serve(request, reply, outgoing);
  });
  // Codex tries a WebSocket first, and falls back at once on this status.
  server.on("upgrade", (_, socket) => {
    socket.on("error", () => {}).end("HTTP/1.1 426 Upgrade Required\r\ncontent-length: 0\r\n\r\n");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    url: `http://127.0.0.1:${server.address().port}`,
    requests,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

async function readRequest(incoming) {
  const { url: path, headers } = incoming;
  const bytes = await buffer(incoming);
  const dialect = Object.keys(dialects).find((name) => dialects[name].path.test(path));
  if (!dialect) return undefined;

  const body = JSON.parse(headers["content-encoding"] === "gzip" ? gunzipSync(bytes) : bytes);
  const bearer = headers.authorization?.replace("Bearer ", "");
  const text = allText(body);
  return {
    dialect,
    path,
    model: body.model ?? /models\/([^:]+)/.exec(path)?.[1],
    key: headers["x-api-key"] ?? headers["x-goog-api-key"] ?? bearer,
    tools: dialects[dialect].tools(body),
    toolResults: dialects[dialect].toolResults(body).map(allText),
    text,
    tokens: Math.ceil(text.length / 4),
    mostOutput: dialects[dialect].mostOutput(body),
    headers,
    body,
  };
}

function allText(value) {
  if (typeof value === "string") return value;
  return value && typeof value === "object" ? Object.values(value).map(allText).join("\n") : "";
}

async function serve(request, reply, outgoing) {
  const dialect = dialects[request.dialect];
  const { fault } = reply;
  if (fault === "hang") return;
  if (reply.status) return sendJson(outgoing, reply.status, reply.body, reply.headers);
  if (fault in statuses) {
    const { body, headers } = dialect.error(String(fault), request);
    return sendJson(outgoing, statuses[fault], body, { ...headers, ...reply.headers });
  }

  const isBroken = fault === "cut" || fault === "unfinished";
  const text = fault === "empty" || reply.tool ? "" : (reply.text ?? '{"answer": "half of this"}');
  const isHalved = isBroken || fault === "token-limit";
  const turn = {
    ...reply,
    usage: { ...(reply.usage ? { cached: 0, written: 0, output: 50 } : USUAL), ...reply.usage },
    model: reply.model ?? request.model,
    text: isHalved ? text.slice(0, text.length / 2) : text,
    atLimit: fault === "token-limit",
  };
  const { whole, opening, closing } = dialect.answer(turn, request.body);
  const headers = { "openai-model": turn.model, ...reply.headers };

  if (!request.body.stream && !request.path.includes(":stream")) {
    return isBroken ? outgoing.destroy() : sendJson(outgoing, 200, whole, headers);
  }
  const type = dialect.streamsLines ? "application/x-ndjson" : "text/event-stream";
  outgoing.writeHead(200, { "content-type": type, ...headers });
  for (const event of isBroken ? opening : [...opening, ...closing]) {
    const data = typeof event === "string" ? event : JSON.stringify(event);
    const name = event.type ? `event: ${event.type}\n` : "";
    outgoing.write(dialect.streamsLines ? `${data}\n` : `${name}data: ${data}\n\n`);
  }
  if (fault !== "cut") return outgoing.end();
  // A reset would discard the first half if it were still on its way.
  await sleep(50);
  outgoing.destroy();
}

function serveOther(path, outgoing, models) {
  if (/count_?tokens/i.test(path)) {
    return sendJson(outgoing, 200, { input_tokens: 1000, totalTokens: 1000 });
  }
  if (/\/models(\?|$)/.test(path)) {
    const data = models.map((id) => ({ id, object: "model" }));
    return sendJson(outgoing, 200, { object: "list", data });
  }
  sendJson(outgoing, 404, { error: { message: `The mock does not serve ${path}.` } });
}

function sendJson(outgoing, status, body, headers) {
  outgoing.writeHead(status, { "content-type": "application/json", ...headers });
  outgoing.end(JSON.stringify(body));
}
