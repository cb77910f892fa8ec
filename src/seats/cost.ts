import { isLocal } from "./api/providers.ts";
import type { Usage } from "./seat.ts";
import type { SeatSpec } from "./spec.ts";

export interface Cost {
  usd: number | null;
  basis: "reported" | "estimated" | "unknown";
}

/** A thorough call: a few turns of reading, each of which sends the prompt again, then thought. */
const thorough = { turns: 4, readTokens: 50_000, outputTokens: 8_000, bytesPerToken: 3 };

/** What a call cost. An estimate is at the API's list price, even for a seat on a subscription. */
export async function priceCall(
  spec: SeatSpec,
  servedModel: string | undefined,
  usage: Usage | undefined,
): Promise<Cost> {
  if (usage?.usd !== undefined) return { usd: usage.usd, basis: "reported" };
  if (spec.kind === "api" && isLocal(spec)) return { usd: 0, basis: "estimated" };

  const usd = usage && (await listPrice(spec, servedModel ?? spec.model, usage));
  return usd === undefined ? { usd: null, basis: "unknown" } : { usd, basis: "estimated" };
}

/** A cautious figure for one call with this prompt. It is a forecast, not a bound. */
export async function foreseeCost(spec: SeatSpec, prompt: string): Promise<number | undefined> {
  if (spec.kind === "api" && isLocal(spec)) return 0;
  // Other seats report no tokens, so a forecast could never be held against what they spent.
  if (spec.kind === "command" || spec.kind === "manual") return undefined;

  const promptTokens = Math.ceil(Buffer.byteLength(prompt) / thorough.bytesPerToken);
  const inputTokens = promptTokens * thorough.turns + thorough.readTokens;
  return listPrice(spec, spec.model, { inputTokens, outputTokens: thorough.outputTokens });
}

async function listPrice(
  spec: SeatSpec,
  model: string | undefined,
  { inputTokens, cachedTokens = 0, outputTokens }: Usage,
): Promise<number | undefined> {
  if (!model) return undefined;
  const { calcPrice } = await import("@pydantic/genai-prices");
  const tokens = {
    input_tokens: inputTokens,
    cache_read_tokens: Math.min(cachedTokens, inputTokens),
    output_tokens: outputTokens,
  };

  const isOpenRouter = spec.kind === "api" && spec.provider === "openrouter";
  const seller = isOpenRouter
    ? { providerId: "openrouter" }
    : { providerApiUrl: spec.kind === "api" ? spec.baseUrl : undefined };
  const price = calcPrice(tokens, model, seller) ?? calcPrice(tokens, model.replace(/^.*\//, ""));
  return price?.total_price;
}
