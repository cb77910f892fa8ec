import { chat } from "./chat.js";

const usageOf = ({ input, cached, written, output }) => ({
  input_tokens: input,
  input_tokens_details: { cached_tokens: cached, cache_write_tokens: written },
  output_tokens: output,
  output_tokens_details: { reasoning_tokens: 0 },
  total_tokens: input + output,
});

const inputItems = ({ input }) => (Array.isArray(input) ? input : []);

/** OpenAI's Responses API, which xAI speaks too. */
export const responses = {
  path: /\/responses(\?|$)/,
  // Codex declares tools inside the input as well, and in namespaces.
  tools: (body) =>
    [body, ...inputItems(body)]
      .flatMap(({ tools = [] }) => tools)
      .flatMap((tool) => tool.tools ?? [tool])
      .map((tool) => tool.name ?? tool.type),
  toolResults: (body) =>
    inputItems(body)
      .filter(({ type }) => type?.endsWith("call_output"))
      .map(({ output }) => output),
  mostOutput: (body) => body.max_output_tokens,

  dropsReasoning: (body, { serial, signature }) =>
    inputItems(body).some(({ call_id }) => call_id === `call_${serial}`) &&
    !inputItems(body).some(({ encrypted_content }) => encrypted_content === signature),
  refusal(why, request) {
    if (why === "context") return chat.refusal(why, request);
    const message = "A 'function_call' was provided without its required 'reasoning' item.";
    return { error: { type: "invalid_request_error", code: null, message } };
  },

  answer(turn, { include = [] }) {
    const usage = usageOf(turn.usage);
    const isAskedFor = include.includes("reasoning.encrypted_content");
    const output = outputItems({ ...turn, signature: isAskedFor ? turn.signature : undefined });
    const head = {
      id: `resp_${turn.serial}`,
      object: "response",
      created_at: 1,
      model: turn.model,
    };
    const status = turn.atLimit ? "incomplete" : "completed";
    const incomplete_details = turn.atLimit ? { reason: "max_output_tokens" } : null;
    const whole = { ...head, status, incomplete_details, output, usage };

    const events = [
      { type: "response.created", response: { ...head, status: "in_progress", output: [] } },
      ...output.flatMap(itemEvents),
      { type: `response.${status}`, response: whole },
    ].map((event, sequence_number) => ({ ...event, sequence_number }));
    return { whole, opening: events.slice(0, -2), closing: events.slice(-2) };
  },

  error(fault, request) {
    const isPlanLimit = fault === "quota" && /codex/i.test(request.headers["user-agent"]);
    if (!isPlanLimit) return chat.error(fault, request);
    const resets_at = Math.floor(Date.now() / 1000) + 10_800;
    return { body: { error: { type: "usage_limit_reached", plan_type: "plus", resets_at } } };
  },
};

function outputItems({ serial, text, reasoning, signature, tool, args, input }) {
  const call = { id: `fc_${serial}`, call_id: `call_${serial}`, name: tool, status: "completed" };
  const summary = [{ type: "summary_text", text: reasoning }];
  const content = [{ type: "output_text", text, annotations: [] }];
  return [
    reasoning && { type: "reasoning", id: `rs_${serial}`, summary, encrypted_content: signature },
    input && { ...call, type: "custom_tool_call", input },
    args && { ...call, type: "function_call", arguments: JSON.stringify(args) },
    text && {
      type: "message",
      id: `msg_${serial}`,
      role: "assistant",
      status: "completed",
      content,
    },
  ].filter(Boolean);
}

function itemEvents(item, output_index) {
  const added = { type: "response.output_item.added", output_index, item };
  const done = { type: "response.output_item.done", output_index, item };
  if (item.type !== "message") return [added, done];

  const place = { item_id: item.id, output_index, content_index: 0 };
  return [
    { ...added, item: { ...item, status: "in_progress", content: [] } },
    { type: "response.output_text.delta", ...place, delta: item.content[0].text, logprobs: [] },
    done,
  ];
}
