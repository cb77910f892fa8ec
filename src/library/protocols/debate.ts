import type { Result } from "../convene.ts";
import type { ConveneOptions } from "../options.ts";

export function debate(_: ConveneOptions): Promise<Result<"debate">> {
  throw new Error("The debate is not built yet.");
}
