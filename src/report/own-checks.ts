import type { OwnCheckResult } from "../ledger/check.ts";
import type { Block } from "./view.ts";

export function ownCheckText({ name, command, passed, result }: OwnCheckResult): string {
  return `Your check "${name}" ${passed ? "passed" : `failed (${result})`}: \`${command}\``;
}

export function ownCheckBlocks(checks: readonly OwnCheckResult[]): Block[] {
  return checks.length > 0 ? [{ kind: "list", items: checks.map(ownCheckText) }] : [];
}
