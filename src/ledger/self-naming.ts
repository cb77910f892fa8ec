const vendors = ["Anthropic", "OpenAI", "Google(?: DeepMind)?", "xAI", "Alibaba", "GitHub", "Meta"];

const models = [
  "Claude(?: (?:Code|Opus|Sonnet|Haiku))?",
  "ChatGPT",
  "GPT",
  "Codex",
  "Gemini",
  "Grok",
  "Qwen",
  "Copilot",
  "opencode",
  "Llama",
  "Mistral",
  "DeepSeek",
];

const MASK = "[a seat]";

/**
 * Masks the places where a writer says who it is, as in "as Claude, I…".
 * A claim that is about a vendor stays as it is.
 */
export function maskSelfNaming(text: string, seatNames: readonly string[]): string {
  const vendor = `(?:${vendors.join("|")})`;
  const known = [...models, ...seatNames.map((name) => name.replace(/\W/g, "\\$&"))].join("|");
  // The full pattern is slow to compile, and few texts hold a name at all.
  if (!new RegExp(`${vendor}|${known}`, "i").test(text)) return text;

  const model = `(?:${vendor}(?:['’]s)? )?(?:${known})(?:[ -]?\\d[\\w.]{0,12}(?:-\\w{1,12}){0,3})?`;
  const made = `an? (?:\\w+ ){0,2}(?:model|assistant|AI) (?:\\w+ )?(?:by|from) ${vendor}`;
  const name = `(?:${made}|an? ${vendor} (?:model|assistant)|${model}(?: \\(${vendor}\\))?)(?!\\w)`;
  const forms = [
    `(?<=\\bas )${name}(?=,? (?:I|we|my|our)\\b)`,
    `(?<=\\b(?:I am|I['’]m|my name is|speaking as|speaking for) )${name}`,
    `(?<=\\bI(?:, | \\())${name}(?=[,)])`,
    `(?<=^|[.!?] )${name}(?= here[,.:;!])`,
    `(?<=[.!?]\\s{1,3}(?:—|–|--) ?)${name}\\.?$`,
  ];
  return text.replace(new RegExp(forms.join("|"), "gi"), MASK);
}
