import type { Command } from "commander";

export function addDebate(_: Command): void {}
