import { expect, test } from "vitest";
import { familyOf, isSameModel, normalFamily } from "../../src/seats/family.ts";

test.each([
  ["gpt-5.5", "openai"],
  ["o3-mini", "openai"],
  ["gpt-oss:20b", "openai"],
  ["github-copilot/claude-sonnet-4.6", "anthropic"],
  ["us.anthropic.claude-opus-4-8-v1:0", "anthropic"],
  ["opus", "anthropic"],
  ["gemma3:4b", "google"],
  ["openai/Qwen3-32B", "alibaba"],
  ["deepseek-r1-distill-llama-70b", "deepseek"],
  ["llama3.1", "meta"],
  ["dolphin3", undefined],
  ["ollama/mystery", undefined],
  ["auto", undefined],
])("%s was trained by %s", (model, family) => {
  expect(familyOf(model)).toBe(family);
});

test.each([
  ["ChatGPT", "openai"],
  ["codex", "openai"],
  [" OpenAI ", "openai"],
  ["claude.ai", "anthropic"],
  ["x.ai", "xai"],
  ["Le Chat", "mistral"],
  ["Acme", "acme"],
  ["OpenAI.", "openai"],
  ["ｏｐｅｎａｉ", "openai"],
])("the label %j is the family %s", (label, family) => {
  expect(normalFamily(label)).toBe(family);
});

test.each([
  ["gpt-5.5", "gpt-5.5-2026-04-23"],
  ["gpt-5.5-2026-04-23", "gpt-5.5"],
  ["claude-opus-4-8", "claude-opus-4-8-20260101"],
  ["claude-opus-4-0", "claude-opus-4-20250514"],
  ["claude-opus-4-8[1m]", "us.anthropic.claude-opus-4-8-v1:0"],
  ["anthropic/claude-opus-4.8:nitro", "anthropic/claude-4.8-opus-20260101"],
  ["claude-3-5-haiku-latest", "claude-3-5-haiku@20241022"],
  ["opus", "claude-opus-5-5"],
  ["auto", "gemini-3.5-flash"],
  ["pro", "gemini-3.1-pro-preview"],
  ["gemini-flash-latest", "models/gemini-2.5-flash-preview-09-2025"],
  ["gemini-2.0-flash", "gemini-2.0-flash-001"],
  ["grok-4", "grok-4-0709"],
  ["grok-4-fast", "grok-4-fast-reasoning"],
  ["grok-4.6", "grok-4.6-build"],
  ["pro", "gemini-3.1-pro-preview-customtools"],
  ["gpt-5.6", "gpt-5.6-sol"],
  ["gpt-5.6-sol", "gpt-5.6-sol-2026-07-09"],
  ["qwen3", "qwen3:latest"],
  ["qwen3", "/models/Qwen3-8B-Q4_K_M.gguf"],
])("%s may be answered by %s", (asked, served) => {
  expect(isSameModel(asked, served)).toBe(true);
});

test.each([
  ["gpt-5.5", "gpt-5.5-mini"],
  ["gpt-5.5-mini", "gpt-5.5"],
  ["gpt-5.6", "gpt-5.6-luna"],
  ["gpt-5.6-terra", "gpt-5.6-sol"],
  ["grok-4.7", "grok-4.6-build"],
  ["gpt-5", "gpt-5.5"],
  ["gpt-5.1", "gpt-5.10"],
  ["gpt-4", "gpt-4o"],
  ["gpt-4o-2024-05-13", "gpt-4o-2024-08-06"],
  ["claude-opus-4", "claude-opus-4-1-20250805"],
  ["claude-opus-4-8", "claude-opus-4-7"],
  ["opus", "claude-sonnet-5"],
  ["flash", "gemini-3.5-flash-lite"],
  ["grok-4-fast-reasoning", "grok-4-fast-non-reasoning"],
  ["qwen3:32b", "qwen3:8b"],
  ["qwen3", "llama-3-8b.gguf"],
  ["my-model", "other-model"],
])("%s is not %s", (asked, served) => {
  expect(isSameModel(asked, served)).toBe(false);
});
