const usageMetadata = {
  promptTokenCount: 1000,
  cachedContentTokenCount: 200,
  candidatesTokenCount: 50,
  totalTokenCount: 1050,
};

const detail = (type, fields) => ({ "@type": `type.googleapis.com/google.rpc.${type}`, ...fields });

/** Google's Gemini API. */
export const gemini = {
  path: /:(generate|streamGenerate)Content/,
  tools: ({ tools = [] }) =>
    tools.flatMap((tool) => tool.functionDeclarations ?? []).map(({ name }) => name),
  toolResults: ({ contents }) =>
    contents.flatMap(({ parts }) => parts).flatMap((part) => part.functionResponse?.response ?? []),

  answer({ serial, model, text, reasoning, tool, args, atLimit }) {
    const thoughts = reasoning ? [{ text: reasoning, thought: true }] : [];
    const parts = [...thoughts, tool ? { functionCall: { name: tool, args } } : { text }];
    const chunk = (parts, finishReason) => ({
      responseId: `response_${serial}`,
      modelVersion: model,
      candidates: [{ index: 0, content: { role: "model", parts }, finishReason }],
      usageMetadata: finishReason && usageMetadata,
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
