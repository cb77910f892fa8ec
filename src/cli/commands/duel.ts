import type { Command } from "commander";

export function addDuel(_: Command): void {}
