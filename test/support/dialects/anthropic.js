const usageOf = ({ input, cached, written, output }) => ({
  input_tokens: input - cached - written,
  cache_read_input_tokens: cached,
  cache_creation_input_tokens: written,
  output_tokens: output,
});

/** Anthropic's Messages API. */
export const anthropic = {
  path: /\/messages(\?|$)/,
  tools: ({ tools = [] }) => tools.map(({ name }) => name),
  toolResults: ({ messages }) =>
    messages
      .flatMap(({ content }) => content)
      .filter(({ type }) => type === "tool_result")
      .map(({ content }) => content),
  mostOutput: (body) => body.max_tokens,

  dropsReasoning: ({ messages }, { serial, signature }) =>
    messages.some(
      ({ content }) =>
        Array.isArray(content) &&
        content.some(({ id }) => id === `toolu_${serial}`) &&
        content[0].signature !== signature,
    ),
  refusal(why, { tokens }) {
    const message = {
      reasoning: "Expected `thinking` or `redacted_thinking`, but found `tool_use`.",
      context: `prompt is too long: ${tokens} tokens`,
    }[why];
    return { type: "error", error: { type: "invalid_request_error", message } };
  },

  answer({ serial, model, text, reasoning, signature, tool, args, atLimit, ...turn }) {
    const usage = usageOf(turn.usage);
    const content = [
      reasoning && { type: "thinking", thinking: reasoning, signature },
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
    thinking: [
      { thinking: "", signature: "" },
      { type: "thinking_delta", thinking: block.thinking },
    ],
    tool_use: [
      { input: {} },
      { type: "input_json_delta", partial_json: JSON.stringify(block.input) },
    ],
    text: [{ text: "" }, { type: "text_delta", text: block.text }],
  }[block.type];
  const signing = block.signature ? [{ type: "signature_delta", signature: block.signature }] : [];
  return [
    { type: "content_block_start", index, content_block: { ...block, ...blank } },
    ...[delta, ...signing].map((delta) => ({ type: "content_block_delta", index, delta })),
    { type: "content_block_stop", index },
  ];
}
