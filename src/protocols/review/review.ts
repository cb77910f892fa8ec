import { z } from "zod";
import type { Protocol } from "../protocol.ts";

export const review: Protocol = {
  Rules: z.unknown(),
  seats: { least: 2, most: 2 },
  mostCalls: () => 0,
  hear: () => Promise.reject(new Error("The review is not built yet.")),
};
