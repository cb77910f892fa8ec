/** Ollama's own chat API, which streams lines of JSON. */
export const ollama = {
  path: /\/api\/chat$/,
  streamsLines: true,
  tools: ({ tools = [] }) => tools.map((tool) => tool.function.name),
  toolResults: ({ messages }) =>
    messages.filter(({ role }) => role === "tool").map(({ content }) => content),
  mostOutput: ({ options }) => options?.num_predict,
  context: ({ options }) => options?.num_ctx ?? 4096,
  cuts: ({ truncate }) => truncate !== false,

  answer({ serial, model, text, reasoning, tool, args, atLimit, usage }) {
    const head = { model, created_at: "2026-01-01T00:00:00Z" };
    const tool_calls = tool && [
      { id: `call_${serial}`, function: { name: tool, arguments: args } },
    ];
    const message = { role: "assistant", content: text, thinking: reasoning, tool_calls };
    const end = {
      ...head,
      done: true,
      done_reason: atLimit ? "length" : "stop",
      prompt_eval_count: usage.input,
      eval_count: usage.output,
    };
    return {
      whole: { ...end, message },
      opening: [{ ...head, message, done: false }],
      closing: [{ ...end, message: { role: "assistant", content: "" } }],
    };
  },

  refusal: () => ({ error: "the input length exceeds the context length" }),

  error(fault, { model }) {
    const [error, wait] = {
      401: ["unauthorized"],
      404: [`model '${model}' not found`],
      429: ["too many requests", 2],
      quota: ["you have reached your hourly usage limit", 10_800],
      500: ["the model runner has stopped"],
    }[fault];
    return { body: { error }, headers: wait && { "retry-after": wait } };
  },
};
