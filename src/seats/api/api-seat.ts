import type { ModelMessage } from "ai";
import { failure } from "../failure-words.ts";
import type { Seat, SeatFailure, SeatReply, SeatRequest, Usage } from "../seat.ts";
import type { SpecOf } from "../spec.ts";
import { type Endpoint, failureOfTurn } from "./api-failure.ts";
import { type Dialect, loadDialect } from "./dialects.ts";
import { inlineFiles } from "./inline-files.ts";
import { baseUrlOf, keyOf, missingForApi } from "./providers.ts";
import { snapshotReader } from "./snapshot-reader.ts";
import { readingTools } from "./tools.ts";
import { takeTurn } from "./turn.ts";

/** The most requests of one call. The last has no tools, so that reading ends in an answer. */
const MOST_TURNS = 20;
const LAST_TURN = "You can read no more. Answer now from what you have read, in the schema given.";

type Feature = "tools" | "structuredOutput";

/** How servers say that a model lacks a feature. */
const lacks: Record<Feature, RegExp[]> = {
  tools: [
    /(?:not support|unsupported|that support)\W+(?:\w+\W+){0,2}(?:tool|function)/i,
    /(?:tool|function)\w*\W+(?:\w+\W+){0,4}(?:not (?:supported|enabled)|unsupported|requires --)/i,
  ],
  structuredOutput: [
    /response_?(?:format|schema)|text\.format|output_?(?:config\.)?format/i,
    /json[ _](?:schema|mode)|structured output|mime type|grammar/i,
  ],
};

interface Connection extends Endpoint {
  dialect: Dialect;
  /** What the server has turned down, and is not offered again. */
  lacking: Set<Feature>;
}

/** A model behind an HTTP API. It never repeats a request: retrying is the hearing's. */
export function apiSeat(spec: SpecOf<"api">, env: NodeJS.ProcessEnv): Seat {
  const lacking = new Set<Feature>();
  return {
    name: spec.name,
    family: spec.family,
    model: spec.model,
    async ask(request) {
      const [missing, url, key] = [
        missingForApi(spec, env),
        baseUrlOf(spec, env),
        keyOf(spec, env),
      ];
      if (missing || !url) return missing ?? failure("crashed");
      const dialect = await loadDialect(spec, url.href, key?.value);
      return converse({ spec, url, key, dialect, lacking }, request);
    },
  };
}

async function converse(connection: Connection, request: SeatRequest): Promise<SeatReply> {
  const { spec, dialect, lacking } = connection;
  const { signal, reads } = request;
  const has = (feature: Feature) => spec[feature] ?? !lacking.has(feature);

  const reader = snapshotReader(request.cwd, signal);
  const reading = reads && has("tools") ? readingTools(reader, request.onActivity) : undefined;
  const prompt =
    reads && !reading ? await inlineFiles(request.prompt, request.files, reader) : request.prompt;
  if (typeof prompt !== "string") return prompt;

  const messages: ModelMessage[] = [{ role: "user", content: prompt }];
  const spent: (Usage | undefined)[] = [];
  for (let count = 1; ; count++) {
    const mayRead = reading !== undefined && count < MOST_TURNS && !reading.isSpent();
    if (reading && !mayRead) messages.push({ role: "user", content: LAST_TURN });
    const tools = mayRead || dialect.keepsToolsDeclared ? reading?.tools : undefined;
    const toolChoice = tools && !mayRead ? "none" : undefined;
    const fitsSchema = !tools || dialect.takesSchemaWithTools || spec.structuredOutput;
    const schema = fitsSchema && has("structuredOutput") ? request.schema : undefined;

    const turn = await takeTurn(dialect, { messages, tools, toolChoice, schema, signal });
    spent.push(turn.usage);
    const usage = total(spent);

    const failed = signal.aborted ? failure("timeout") : failureOfTurn(turn, connection);
    if (failed) {
      const offered = { structuredOutput: Boolean(schema), tools: Boolean(tools) };
      return { ...(turn.hasBegun ? failed : learnFrom(failed, offered, connection)), usage };
    }
    if (turn.toolMessages && mayRead) {
      messages.push(...turn.toolMessages);
      continue;
    }

    // Local servers leave a model's private reasoning in the text.
    const text = turn.text.replace(/^\s*<think>.*?(?:<\/think>|$)/s, "").trim();
    if (text) return { kind: "answer", text, model: turn.model, usage };
    const words = turn.toolMessages && "the model went on calling tools when it had none.";
    return { ...failure("empty", words), usage };
  }
}

/** A request that was turned down for a feature can succeed at once without it. */
function learnFrom(
  failed: SeatFailure,
  offered: Record<Feature, boolean>,
  { spec, lacking }: Connection,
): SeatFailure {
  if (failed.kind !== "crashed" && failed.kind !== "wrong-model") return failed;
  const feature = (["structuredOutput", "tools"] as const).find(
    (feature) => offered[feature] && lacks[feature].some((sign) => sign.test(failed.message)),
  );
  if (!feature) return failed;

  lacking.add(feature);
  return {
    kind: "crashed",
    message: failed.message,
    next: `Set \`${feature}: false\` on this seat in the config.`,
    ...(spec[feature] === undefined && { retryAfterMs: 1 }),
  };
}

/** Dollars are given only if every turn reported them. */
function total(turns: (Usage | undefined)[]): Usage | undefined {
  const known = turns.filter((usage) => usage !== undefined);
  if (known.length === 0) return undefined;
  const sum = (field: Exclude<keyof Usage, "requests">) =>
    known.reduce((sum, usage) => sum + (usage[field] ?? 0), 0);
  return {
    inputTokens: sum("inputTokens"),
    cachedTokens: sum("cachedTokens"),
    outputTokens: sum("outputTokens"),
    ...(known.every(({ usd }) => usd !== undefined) && { usd: sum("usd") }),
  };
}
