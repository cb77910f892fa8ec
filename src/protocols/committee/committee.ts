import { z } from "zod";
import type { Protocol } from "../protocol.ts";

export const committee: Protocol = {
  Rules: z.unknown(),
  seats: { least: 2, most: 2 },
  mostCalls: () => 0,
  hear: () => Promise.reject(new Error("The committee is not built yet.")),
};
