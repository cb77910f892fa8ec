/** Each family with the words that start its models' names, then other names that people use. */
const families: Record<string, [models: string, labels: string]> = {
  openai: ["gpt|chatgpt|codex|o[1-9]", "open-ai|chat-gpt"],
  anthropic: ["claude|opus|opusplan|sonnet|haiku|fable|mythos", ""],
  google: ["gemini|gemma|codegemma", "bard|deepmind|google-deepmind|ai-studio"],
  xai: ["grok", "x-ai"],
  alibaba: ["qwen|qwq|codeqwen", "tongyi"],
  meta: ["llama|codellama", "meta-llama|meta-ai|facebook"],
  mistral: ["mistral|mixtral|codestral|devstral|magistral|ministral|pixtral", "mistralai|le-chat"],
  deepseek: ["deepseek", "deepseek-ai"],
  moonshot: ["kimi", "moonshotai"],
  zhipu: ["glm|chatglm", "z-ai|zai|zai-org"],
  minimax: ["minimax", "minimaxai"],
  microsoft: ["phi", ""],
  cohere: ["command-[ar]|aya", ""],
  amazon: ["nova", "aws"],
  ibm: ["granite", "ibm-granite"],
  nvidia: ["nemotron", ""],
  allenai: ["olmo", "ai2"],
};

const modelWords = new RegExp(
  Object.entries(families)
    .map(([family, [models]]) => `(?<![a-z\\d])(?<${family}>${models})(?![a-z])`)
    .join("|"),
);

/** Who trained a model, by its name. The first maker's word decides: `deepseek-r1-distill-qwen`. */
export function familyOf(model: string): string | undefined {
  const groups = modelWords.exec(withoutProvider(model))?.groups ?? {};
  return Object.keys(groups).find((family) => groups[family]);
}

/** The one spelling of a family that a user typed: `ChatGPT` and `codex` are both `openai`. */
export function normalFamily(label: string): string {
  const word = label
    .normalize("NFKC")
    .toLowerCase()
    .replace(/^\s+|[\s.,;]+$/g, "")
    .replace(/[\s._]+/g, "-");
  const known = Object.entries(families).find(([, [, labels]]) => labels.split("|").includes(word));
  return known?.[0] ?? familyOf(word) ?? word;
}

/** Names that leave the choice of a model to the vendor. */
const ANY_MODEL = /^(?:auto|default|best|opusplan)\b/;
const DATE = /[-@](?:20\d\d-?\d\d-?\d\d|\d\d-20\d\d|\d\d-\d\d|[012]\d{3}|00\d)(?=-|$)/;
const SIZE = /(?<![a-z\d])(?:\d+x)?\d+(?:\.\d+)?b\b/;
/** What tells how a model is packed or routed, and not which model it is. */
const PACKAGING =
  /\b(?:latest|preview|exp|instruct|it|gguf|awq|[bf]p?\d\d?|i?q\d\w*|a\d+b|(?<!non-)reasoning)\b/g;
/** What vendors add to the name of the very model that was asked for. */
const SERVED_AS = /(?<=grok-[\d.]+)-build\b|(?<=gemini.*)-customtools\b|(?<=gpt-[\d.]+)-sol\b/i;

/** Whether the model that answered is the one that was asked for. */
export function isSameModel(asked: string, served: string): boolean {
  if (ANY_MODEL.test(withoutProvider(asked))) return true;
  // llama.cpp answers to any name, and reports the file that it loaded.
  if (/\.gguf$/i.test(served) && !familyOf(asked)) return true;

  const plain = served.replace(SERVED_AS, "");
  return hasSameParts(asked, served) || hasSameParts(asked, plain);
}

function hasSameParts(asked: string, served: string): boolean {
  const [wanted, got] = [partsOf(asked), partsOf(served)];
  const agree = (a?: string, b?: string) => !a || !b || a === b;
  return (
    wanted.words === got.words &&
    // An alias such as `opus` or `gemini-flash-latest` has no version.
    (!wanted.version || wanted.version === got.version) &&
    agree(wanted.date, got.date) &&
    agree(wanted.size, got.size)
  );
}

function partsOf(model: string) {
  const [base = "", tag = ""] = withoutProvider(model)
    .replace(/^(?:[a-z]+\.)?anthropic\.|-v\d:\d$|\[\w+\]$/g, "")
    .split(":");
  const name = base.replace(DATE, "").replace(SIZE, "").replace(PACKAGING, "");
  // Gateways write `claude-4.8-opus` for `claude-opus-4-8`, and CLIs leave the brand out.
  const words = (name.match(/[a-z]+/g) ?? []).filter((word) => !/^(?:claude|gemini)$/.test(word));
  return {
    words: words.sort().join(" "),
    version: name.match(/\d+/g)?.join(".").replace(/\.0$/, ""),
    date: DATE.exec(base)?.[0].replace(/\D/g, ""),
    size: SIZE.exec(`${base}:${tag}`)?.[0],
  };
}

function withoutProvider(model: string): string {
  return model.toLowerCase().replace(/^.*[/\\]/, "");
}
