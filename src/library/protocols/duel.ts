import type { Result } from "../convene.ts";
import type { ConveneOptions } from "../options.ts";

export function duel(_: ConveneOptions): Promise<Result<"duel">> {
  throw new Error("The duel is not built yet.");
}
