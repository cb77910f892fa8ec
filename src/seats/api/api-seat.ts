import { BYTES_PER_TOKEN, LEAST_OUTPUT_TOKENS, missingPrice, tariffOf } from "../cost.ts";
import { failure } from "../failure-words.ts";
import type { Seat, SeatReply, SeatRequest } from "../seat.ts";
import type { SpecOf } from "../spec.ts";
import { type Connection, has } from "./connection.ts";
import { loadDialect } from "./dialects.ts";
import { openExchange } from "./exchange.ts";
import { inlineFiles } from "./inline-files.ts";
import { type Meter, openMeter } from "./meter.ts";
import { baseUrlOf, keyOf, missingForApi } from "./providers.ts";
import { snapshotReader } from "./snapshot-reader.ts";
import { readingTools } from "./tools.ts";
import { openTranscript } from "./transcript.ts";
import { fetchFor } from "./transport.ts";

/** The most turns of one call. The last has no tools, so that reading ends in an answer. */
const MOST_TURNS = 20;
const LAST_TURN = "You can read no more. Answer now from what you have read, in the schema given.";
/** With less room than this, in bytes, reading on is not worth a request. */
const LEAST_READ = 4000;

/** A model behind an HTTP API. */
export function apiSeat(spec: SpecOf<"api">, env: NodeJS.ProcessEnv): Seat {
  let connecting: Promise<Connection> | undefined;
  async function connect(url: URL, isCapped: boolean): Promise<Connection> {
    const key = keyOf(spec, env);
    const settings = { baseURL: url.href, apiKey: key?.value, fetch: fetchFor(url, env) };
    const dialect = await loadDialect(spec, settings, isCapped ? await tariffOf(spec) : undefined);
    return { spec, url, key, dialect, lacking: new Set() };
  }

  return {
    name: spec.name,
    family: spec.family,
    model: spec.model,
    async ask(request) {
      const { budget } = request;
      const url = baseUrlOf(spec, env);
      const missing = missingForApi(spec, env) ?? (budget && (await missingPrice(spec)));
      if (missing || !url) return missing ?? failure("crashed");

      connecting ??= connect(url, budget !== undefined);
      const tariff = budget && (await tariffOf(spec));
      return converse(await connecting, request, tariff && openMeter(tariff, budget));
    },
  };
}

async function converse(
  connection: Connection,
  request: SeatRequest,
  meter: Meter | undefined,
): Promise<SeatReply> {
  const { spec, dialect } = connection;
  const { signal, reads, onActivity } = request;

  const reader = snapshotReader(request.cwd, signal);
  const reading = reads && has(connection, "tools") ? readingTools(reader, onActivity) : undefined;
  const prompt =
    reads && !reading ? await inlineFiles(request.prompt, request.files, reader) : request.prompt;
  if (typeof prompt !== "string") return prompt;

  const transcript = openTranscript(prompt, request.schema);
  const exchange = openExchange(connection, transcript, meter, request);
  for (let count = 1; ; count++) {
    const tokens = transcript.likelyTokens();
    const affordable = meter?.roomToRead(tokens) ?? Infinity;
    const unused = (spec.contextTokens ?? Infinity) - tokens;
    const room = Math.min(affordable, (unused - LEAST_OUTPUT_TOKENS) * BYTES_PER_TOKEN);
    // The first turn always may, so that no seat answers blind.
    const mayRead =
      reading && (count === 1 || (count < MOST_TURNS && !reading.isSpent() && room >= LEAST_READ));
    if (mayRead) reading.allow(Math.max(room, LEAST_READ));
    else if (reading) transcript.tell(LAST_TURN);

    const tools = mayRead || dialect.keepsToolsDeclared ? reading?.tools : undefined;
    const toolChoice = tools && !mayRead ? "none" : undefined;
    const fitsSchema = { always: true, "without tools": !tools, "without reading": !reading };
    const schema =
      spec.structuredOutput || fitsSchema[dialect.takesSchema] ? request.schema : undefined;

    const turn = await exchange.send({ tools, toolChoice, schema });
    const usage = exchange.usage();
    if ("kind" in turn) return { ...turn, usage };
    if (turn.toolMessages && mayRead) {
      transcript.extend(turn.toolMessages, turn.usage);
      continue;
    }

    // Local servers leave a model's private reasoning in the text.
    const text = turn.text.replace(/^\s*<think>.*?(?:<\/think>|$)/s, "").trim();
    const hurried = (count > 1 && affordable < LEAST_READ) || undefined;
    if (text) return { kind: "answer", text, model: turn.model, usage, hurried };
    const words = turn.toolMessages && "the model went on calling tools when it had none.";
    return { ...failure("empty", words), usage };
  }
}
