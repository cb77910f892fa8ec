import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { gunzipSync } from "node:zlib";
import { anthropic } from "./dialects/anthropic.js";
import { chat } from "./dialects/chat.js";
import { gemini } from "./dialects/gemini.js";
import { responses } from "./dialects/responses.js";

const dialects = { responses, chat, anthropic, gemini };
const statuses = { 401: 401, 404: 404, 429: 429, quota: 429, 500: 500 };

/**
 * A model API on loopback that speaks four dialects, told apart by the request's path: OpenAI's
 * Responses, chat completions, Anthropic's Messages and Gemini. Any base path works.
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
 * answer) and `headers`. Every answer reports 1,000 tokens in, 200 of them cached, and 50 out.
 *
 * A request is `{ dialect, path, model, key, tools, toolResults, text, headers, body }`: `tools`
 * are the names on offer, `toolResults` what earlier calls returned, and `text` every string in the
 * body. `models` are the ids that `GET /models` lists.
 */
export async function mockApi(script, { models = [] } = {}) {
  const requests = [];
  const replyTo = Array.isArray(script)
    ? () => script[Math.min(requests.length, script.length) - 1]
    : script;

  const server = createServer(async (incoming, outgoing) => {
    const request = await readRequest(incoming).catch(() => undefined);
    if (!request) return serveOther(incoming.url, outgoing, models);
    const serial = requests.push(request);
    await serve(request, await replyTo(request), serial, outgoing);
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
  return {
    dialect,
    path,
    model: body.model ?? /models\/([^:]+)/.exec(path)?.[1],
    key: headers["x-api-key"] ?? headers["x-goog-api-key"] ?? bearer,
    tools: dialects[dialect].tools(body),
    toolResults: dialects[dialect].toolResults(body).map(allText),
    text: allText(body),
    headers,
    body,
  };
}

function allText(value) {
  if (typeof value === "string") return value;
  return value && typeof value === "object" ? Object.values(value).map(allText).join("\n") : "";
}

async function serve(request, reply, serial, outgoing) {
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
    serial,
    model: reply.model ?? request.model,
    text: isHalved ? text.slice(0, text.length / 2) : text,
    atLimit: fault === "token-limit",
  };
  const { whole, opening, closing } = dialect.answer(turn);
  const headers = { "openai-model": turn.model, ...reply.headers };

  if (!request.body.stream && !request.path.includes(":stream")) {
    return isBroken ? outgoing.destroy() : sendJson(outgoing, 200, whole, headers);
  }
  outgoing.writeHead(200, { "content-type": "text/event-stream", ...headers });
  for (const event of isBroken ? opening : [...opening, ...closing]) {
    const data = typeof event === "string" ? event : JSON.stringify(event);
    outgoing.write(`${event.type ? `event: ${event.type}\n` : ""}data: ${data}\n\n`);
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
