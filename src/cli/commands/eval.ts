import type { Command } from "commander";

export function addEval(_: Command): void {}
