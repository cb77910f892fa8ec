const usageOf = ({ input, cached, output }) => ({
  prompt_tokens: input,
  prompt_tokens_details: { cached_tokens: cached },
  completion_tokens: output,
  total_tokens: input + output,
});

/** A router's models, as in `google/gemini-3.1-pro`, want their signed reasoning back. */
const isRouted = (model) => model.includes("/");

/** Chat completions, as OpenAI and every compatible server speak them. */
export const chat = {
  path: /\/chat\/completions/,
  tools: ({ tools = [] }) => tools.map((tool) => tool.function?.name ?? tool.type),
  toolResults: ({ messages }) =>
    messages.filter(({ role }) => role === "tool").map(({ content }) => content),
  mostOutput: (body) => body.max_tokens ?? body.max_completion_tokens,

  dropsReasoning: ({ model, messages }, { serial, signature }) =>
    isRouted(model) &&
    messages.some(
      ({ tool_calls, reasoning_details }) =>
        tool_calls?.some(({ id }) => id === `call_${serial}`) &&
        !reasoning_details?.some(({ data }) => data === signature),
    ),
  refusal(why, { tokens }) {
    const raw = '{"error":{"message":"Function call is missing a thought_signature."}}';
    const error = {
      reasoning: { code: 400, message: "Provider returned error", metadata: { raw } },
      context: {
        code: "context_length_exceeded",
        message: `Your ${tokens} tokens pass this model's maximum context length.`,
      },
    }[why];
    return { error };
  },

  answer({ serial, model, text, reasoning, signature, tool, args, atLimit, ...turn }) {
    const usage = usageOf(turn.usage);
    const signed = { type: "reasoning.encrypted", data: signature, format: "google-gemini-v1" };
    const call = { name: tool, arguments: JSON.stringify(args) };
    const message = {
      role: "assistant",
      content: tool ? null : text,
      reasoning_content: reasoning,
      reasoning_details: reasoning && isRouted(model) ? [signed] : undefined,
      tool_calls: tool && [{ index: 0, id: `call_${serial}`, type: "function", function: call }],
    };
    const finish_reason = tool ? "tool_calls" : atLimit ? "length" : "stop";
    const head = { id: `chatcmpl_${serial}`, created: 1, model };
    const chunk = (choices) => ({ ...head, object: "chat.completion.chunk", choices });

    return {
      whole: {
        ...head,
        object: "chat.completion",
        choices: [{ index: 0, message, finish_reason }],
        usage,
      },
      opening: [chunk([{ index: 0, delta: message, finish_reason: null }])],
      closing: [chunk([{ index: 0, delta: {}, finish_reason }]), { ...chunk([]), usage }, "[DONE]"],
    };
  },

  error(fault, { model }) {
    const [code, message, wait] = {
      401: ["invalid_api_key", "Incorrect API key provided."],
      404: ["model_not_found", `The model ${model} does not exist.`],
      429: ["rate_limit_exceeded", "Rate limit reached. Please try again in 2s.", 2],
      quota: ["insufficient_quota", "You exceeded your current quota. Resets in 3h.", 10_800],
      500: ["server_error", "The server had an error."],
    }[fault];
    return {
      body: { error: { type: code, code, message } },
      headers: wait && { "retry-after": wait },
    };
  },
};
