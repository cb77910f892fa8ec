import type { SpecOf } from "../spec.ts";
import { claude } from "./claude.ts";
import { codex } from "./codex.ts";
import { copilot } from "./copilot.ts";
import { gemini } from "./gemini.ts";
import { grok } from "./grok.ts";
import { opencode } from "./opencode.ts";
import { qwen } from "./qwen.ts";
import type { Vendor } from "./vendor.ts";

export type CliName = SpecOf<"cli">["cli"];

export const vendors: Record<CliName, Vendor> = {
  codex,
  claude,
  gemini,
  grok,
  opencode,
  qwen,
  copilot,
};
