import type { Result } from "../convene.ts";
import type { ConveneOptions } from "../options.ts";

export function review(_: ConveneOptions): Promise<Result<"review">> {
  throw new Error("The review is not built yet.");
}
