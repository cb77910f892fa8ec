import type { Command } from "commander";

export function addReview(_: Command): void {}
