import { isDeepStrictEqual } from "node:util";

const usageOf = ({ input, cached, output }) => ({
  promptTokenCount: input,
  cachedContentTokenCount: cached,
  candidatesTokenCount: output,
  totalTokenCount: input + output,
});

const detail = (type, fields) => ({ "@type": `type.googleapis.com/google.rpc.${type}`, ...fields });

/** Google's Gemini API. */
export const gemini = {
  path: /:(generate|streamGenerate)Content/,
  tools: ({ tools = [] }) =>
    tools.flatMap((tool) => tool.functionDeclarations ?? []).map(({ name }) => name),
  toolResults: ({ contents }) =>
    contents.flatMap(({ parts }) => parts).flatMap((part) => part.functionResponse?.response ?? []),
  mostOutput: (body) => body.generationConfig?.maxOutputTokens,

  // A call has no id here, so it is known by what it asked for.
  dropsReasoning: ({ contents }, { tool, args }, signatures) =>
    contents
      .flatMap(({ parts }) => parts)
      .filter(({ functionCall }) => functionCall?.name === tool)
      .filter(({ functionCall }) => isDeepStrictEqual(functionCall.args, args))
      .some(({ thoughtSignature }) => !signatures.includes(thoughtSignature)),
  refusal(why, { tokens }) {
    const message = {
      reasoning: "Function call is missing a thought_signature in functionCall parts.",
      context: `The input token count (${tokens}) exceeds the maximum number of tokens allowed.`,
    }[why];
    return { error: { code: 400, status: "INVALID_ARGUMENT", message } };
  },

  answer({ serial, model, text, reasoning, signature, tool, args, atLimit, usage }) {
    const call = { functionCall: { name: tool, args }, thoughtSignature: reasoning && signature };
    const thoughts = reasoning ? [{ text: reasoning, thought: true }] : [];
    const parts = [...thoughts, tool ? call : { text }];
    const chunk = (parts, finishReason) => ({
      responseId: `response_${serial}`,
      modelVersion: model,
      candidates: [{ index: 0, content: { role: "model", parts }, finishReason }],
      usageMetadata: finishReason && usageOf(usage),
    });
    const finishReason = atLimit ? "MAX_TOKENS" : "STOP";
    return {
      whole: chunk(parts, finishReason),
      opening: [chunk(parts)],
      closing: [chunk([{ text: "" }], finishReason)],
    };
  },

  error(fault, { model }) {
    const shortWait = [detail("RetryInfo", { retryDelay: "2s" })];
    const dailyLimit = [
      detail("QuotaFailure", {
        violations: [{ quotaId: "GenerateRequestsPerDayPerProjectPerModel" }],
      }),
      detail("RetryInfo", { retryDelay: "10800s" }),
    ];
    const [code, status, message, details] = {
      401: [401, "UNAUTHENTICATED", "API key not valid."],
      404: [404, "NOT_FOUND", `models/${model} is not found`],
      429: [
        429,
        "RESOURCE_EXHAUSTED",
        "Resource has been exhausted. Please retry in 2s.",
        shortWait,
      ],
      quota: [429, "RESOURCE_EXHAUSTED", "Your quota will reset after 3h0m0s.", dailyLimit],
      500: [500, "INTERNAL", "An internal error has occurred."],
    }[fault];
    return { body: { error: { code, status, message, details } } };
  },
};
