const usage = {
  input_tokens: 800,
  cache_read_input_tokens: 200,
  cache_creation_input_tokens: 0,
  output_tokens: 50,
};

/** Anthropic's Messages API. */
export const anthropic = {
  path: /\/messages(\?|$)/,
  tools: ({ tools = [] }) => tools.map(({ name }) => name),
  toolResults: ({ messages }) =>
    messages
      .flatMap(({ content }) => content)
      .filter(({ type }) => type === "tool_result")
      .map(({ content }) => content),

  answer({ serial, model, text, reasoning, tool, args, atLimit }) {
    const content = [
      reasoning && { type: "thinking", thinking: reasoning, signature: "mock" },
      tool && { type: "tool_use", id: `toolu_${serial}`, name: tool, input: args },
      text && { type: "text", text },
    ].filter(Boolean);
    const stop_reason = tool ? "tool_use" : atLimit ? "max_tokens" : "end_turn";
    const head = { id: `msg_${serial}`, type: "message", role: "assistant", model, usage };

    const events = [
      { type: "message_start", message: { ...head, content: [], stop_reason: null } },
      ...content.flatMap(blockEvents),
      { type: "message_delta", delta: { stop_reason, stop_sequence: null }, usage },
      { type: "message_stop" },
    ];
    const whole = { ...head, content, stop_reason, stop_sequence: null };
    return { whole, opening: events.slice(0, -3), closing: events.slice(-3) };
  },

  error(fault, { model }) {
    const planLimit = {
      "retry-after": 10_800,
      "anthropic-ratelimit-unified-status": "rejected",
      "anthropic-ratelimit-unified-reset": Math.floor(Date.now() / 1000) + 10_800,
      "anthropic-ratelimit-unified-representative-claim": "five_hour",
    };
    const [type, message, headers] = {
      401: ["authentication_error", "invalid x-api-key"],
      404: ["not_found_error", `model: ${model}`],
      429: ["rate_limit_error", "Request rate limit exceeded", { "retry-after": 2 }],
      quota: [
        "rate_limit_error",
        "This request would exceed your account's rate limit.",
        planLimit,
      ],
      500: ["api_error", "Internal server error"],
    }[fault];
    return { body: { type: "error", error: { type, message } }, headers };
  },
};

function blockEvents(block, index) {
  const [blank, delta] = {
    thinking: [{ thinking: "" }, { type: "thinking_delta", thinking: block.thinking }],
    tool_use: [
      { input: {} },
      { type: "input_json_delta", partial_json: JSON.stringify(block.input) },
    ],
    text: [{ text: "" }, { type: "text_delta", text: block.text }],
  }[block.type];
  return [
    { type: "content_block_start", index, content_block: { ...block, ...blank } },
    { type: "content_block_delta", index, delta },
    { type: "content_block_stop", index },
  ];
}
