import type { Command } from "commander";

export function addMcp(_: Command): void {}
