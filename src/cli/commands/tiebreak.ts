import type { Command } from "commander";

export function addTiebreak(_: Command): void {}
