import type { Result } from "../convene.ts";
import type { ConveneOptions } from "../options.ts";

export function committee(_: ConveneOptions): Promise<Result<"committee">> {
  throw new Error("The committee is not built yet.");
}
