import type { Command } from "commander";

export function addInstall(_: Command): void {}
