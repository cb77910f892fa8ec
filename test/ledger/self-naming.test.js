import { expect, test } from "vitest";
import { maskSelfNaming } from "../../dist/ledger/self-naming.js";

test.each([
  ["As Claude, I doubt it.", "As [a seat], I doubt it."],
  ["I'm GPT-5.5, and it fails.", "I'm [a seat], and it fails."],
  ["As a language model trained by Google, I agree.", "As [a seat], I agree."],
  ["Codex here: it fails.", "[a seat] here: it fails."],
  ["It fails. — Gemini", "It fails. — [a seat]"],
  ["Speaking as my.agent, no.", "Speaking as [a seat], no."],
])("%s is masked", (words, masked) => {
  expect(maskSelfNaming(words, ["my.agent"])).toBe(masked);
});

test.each([
  "The Claude client retries twice.",
  "It is as slow as Gemini is.",
  "Use a provider such as OpenAI for this.",
])("%s is about a vendor, and stays", (words) => {
  expect(maskSelfNaming(words, ["claude"])).toBe(words);
});
