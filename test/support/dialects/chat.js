const usage = {
  prompt_tokens: 1000,
  prompt_tokens_details: { cached_tokens: 200 },
  completion_tokens: 50,
  total_tokens: 1050,
};

/** Chat completions, as OpenAI and every compatible server speak them. */
export const chat = {
  path: /\/chat\/completions/,
  tools: ({ tools = [] }) => tools.map((tool) => tool.function?.name ?? tool.type),
  toolResults: ({ messages }) =>
    messages.filter(({ role }) => role === "tool").map(({ content }) => content),

  answer({ serial, model, text, reasoning, tool, args, atLimit }) {
    const call = { name: tool, arguments: JSON.stringify(args) };
    const message = {
      role: "assistant",
      content: tool ? null : text,
      reasoning_content: reasoning,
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
