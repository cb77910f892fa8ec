import type { Command } from "commander";

export function addCommittee(_: Command): void {}
