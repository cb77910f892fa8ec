import type { Command } from "commander";

export function addScout(_: Command): void {}
