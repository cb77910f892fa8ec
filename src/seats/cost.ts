import { isLocal } from "./api/providers.ts";
import type { SeatFailure, SeatRequest, Usage } from "./seat.ts";
import type { Price, SeatSpec } from "./spec.ts";

export interface Cost {
  usd: number | null;
  basis: "reported" | "estimated" | "unknown";
}

/** The price of one request to a model, in US dollars. */
export type Tariff = (request: Usage) => number;

/** With less room than this to think and write, a request would be paid for and cut off. */
export const LEAST_OUTPUT_TOKENS = 4000;

/** What a request holds beside its messages and schema: the tools, and the vendor's own framing. */
export const FRAME_TOKENS = 2500;

/** For a cautious guess. Code and prose have three to five. */
export const BYTES_PER_TOKEN = 3;

/** No model charges long-context rates for a request of this size. */
const SHORT_REQUEST_TOKENS = 100_000;

/** A thorough call: a few turns of reading, each of which sends the prompt again, then thought. */
const thorough = { turns: 4, readTokens: 50_000, outputTokens: 8_000 };

/** What a call cost. An estimate is at the API's list price, even for a seat on a subscription. */
export async function priceCall(
  spec: SeatSpec,
  servedModel: string | undefined,
  usage: Usage | undefined,
): Promise<Cost> {
  if (usage?.usd !== undefined) return { usd: usage.usd, basis: "reported" };
  if (isFree(spec)) return { usd: 0, basis: "estimated" };

  const tariff = usage && (await tariffOf(spec, servedModel));
  if (!tariff) return { usd: null, basis: "unknown" };
  const usd = usage.requests?.reduce((sum, one) => sum + (one.usd ?? tariff(one)), 0);
  return { usd: usd ?? atBaseRates(tariff, usage), basis: "estimated" };
}

/**
 * What must be left for a call to start. For an API seat that is the most that a short first
 * request can cost. Tribunal does not send another seat's requests, so there it is a forecast.
 */
export async function foreseeCost(
  spec: SeatSpec,
  { prompt, schema }: Pick<SeatRequest, "prompt" | "schema">,
): Promise<number | undefined> {
  // These report no tokens, so a forecast could never be held against what they spent.
  if (spec.kind === "command" || spec.kind === "manual") return undefined;
  const tariff = await tariffOf(spec);
  if (!tariff) return undefined;
  if (spec.kind === "api") {
    return worstCost(tariff, mostTokens([prompt], schema), LEAST_OUTPUT_TOKENS);
  }
  const promptTokens = Math.ceil(Buffer.byteLength(prompt) / BYTES_PER_TOKEN);
  const inputTokens = promptTokens * thorough.turns + thorough.readTokens;
  return atBaseRates(tariff, { inputTokens, outputTokens: thorough.outputTokens });
}

/** A bound on the input of a request that holds these texts: no token is shorter than a byte. */
export function mostTokens(texts: readonly string[], schema: unknown): number {
  const bytes = [...texts, JSON.stringify(schema)].map((text) => Buffer.byteLength(text));
  return bytes.reduce((a, b) => a + b, FRAME_TOKENS);
}

/** The most that a request can cost: nothing comes from the cache, and all may go into it. */
export function worstCost(tariff: Tariff, inputTokens: number, outputTokens: number): number {
  const request = { inputTokens, outputTokens };
  return Math.max(tariff(request), tariff({ ...request, cacheWriteTokens: inputTokens }));
}

/** The config's price, else the list price of the model that answered or was asked for. */
export async function tariffOf(spec: SeatSpec, servedModel?: string): Promise<Tariff | undefined> {
  if (isFree(spec)) return () => 0;
  if (spec.kind === "api" && spec.price) return ownTariff(spec.price);
  return (await listTariff(spec, servedModel)) ?? (await listTariff(spec, spec.model));
}

/** What keeps an API seat out of a run under `--max-cost`. */
export async function missingPrice(spec: SeatSpec): Promise<SeatFailure | undefined> {
  if (spec.kind !== "api" || (await tariffOf(spec))) return undefined;
  const entry = `seats: { ${JSON.stringify(spec.name)}: { price: { input: 3, output: 15 } } }`;
  return {
    kind: "budget",
    message: `${spec.model} has no known price, so --max-cost cannot hold it.`,
    next: `Give its price in your config, in US dollars for a million tokens, as in ${entry}`,
  };
}

const isFree = (spec: SeatSpec) => spec.kind === "api" && !spec.price && isLocal(spec);

function ownTariff(price: Price): Tariff {
  // Vendors that count cache writes charge a quarter more for them.
  const { input, output, cachedInput = input, cacheWrite = input * 1.25 } = price;
  return (request) => {
    const { read, written } = cacheOf(request);
    const plain = request.inputTokens - read - written;
    const inputUsd = plain * input + read * cachedInput + written * cacheWrite;
    return (inputUsd + request.outputTokens * output) / 1e6;
  };
}

async function listTariff(spec: SeatSpec, model: string | undefined): Promise<Tariff | undefined> {
  if (!model) return undefined;
  const { calcPrice } = await import("@pydantic/genai-prices");
  const isOpenRouter = spec.kind === "api" && spec.provider === "openrouter";
  const seller = isOpenRouter
    ? { providerId: "openrouter" }
    : { providerApiUrl: spec.kind === "api" ? spec.baseUrl : undefined };

  const priceOf = (request: Usage) => {
    const { read, written } = cacheOf(request);
    const tokens = {
      input_tokens: request.inputTokens,
      cache_read_tokens: read,
      cache_write_tokens: written,
      output_tokens: request.outputTokens,
    };
    return calcPrice(tokens, model, seller) ?? calcPrice(tokens, model.replace(/^.*\//, ""));
  };
  // The list also has entries with no price, such as routers. Only `:free` really is free.
  const sample = priceOf({ inputTokens: 1, outputTokens: 1 })?.total_price;
  if (sample === undefined || (sample <= 0 && !model.endsWith(":free"))) return undefined;
  return (request) => priceOf(request)?.total_price ?? 0;
}

function cacheOf({ inputTokens, cachedTokens = 0, cacheWriteTokens = 0 }: Usage) {
  const read = Math.min(cachedTokens, inputTokens);
  return { read, written: Math.min(cacheWriteTokens, inputTokens - read) };
}

/** The price of a sum of requests whose sizes are not known. A long sum is no long context. */
function atBaseRates(tariff: Tariff, usage: Usage): number {
  const parts = Math.max(1, Math.ceil(usage.inputTokens / SHORT_REQUEST_TOKENS));
  const part = (tokens = 0) => Math.round(tokens / parts);
  const request = {
    inputTokens: part(usage.inputTokens),
    cachedTokens: part(usage.cachedTokens),
    cacheWriteTokens: part(usage.cacheWriteTokens),
    outputTokens: part(usage.outputTokens),
  };
  return tariff(request) * parts;
}

/** Dollars are given only if every request reported them. */
export function sumOf(requests: Usage[]): Usage | undefined {
  if (requests.length === 0) return undefined;
  const sum = (field: Exclude<keyof Usage, "requests">) =>
    requests.reduce((sum, usage) => sum + (usage[field] ?? 0), 0);
  return {
    inputTokens: sum("inputTokens"),
    cachedTokens: sum("cachedTokens"),
    cacheWriteTokens: sum("cacheWriteTokens") || undefined,
    outputTokens: sum("outputTokens"),
    ...(requests.every(({ usd }) => usd !== undefined) && { usd: sum("usd") }),
    requests,
  };
}
