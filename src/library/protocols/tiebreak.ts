import type { Result } from "../convene.ts";
import type { ConveneOptions } from "../options.ts";

export function tiebreak(_: ConveneOptions): Promise<Result<"tiebreak">> {
  throw new Error("The tiebreak is not built yet.");
}
