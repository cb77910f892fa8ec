import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { pathWithin, realPath } from "../../system/paths.ts";
import { failure } from "../failure-words.ts";
import { lastWords } from "../program.ts";
import type { SeatFailure } from "../seat.ts";
import { targetOf } from "./activity.ts";
import type { Read } from "./vendor.ts";

/**
 * The failure of a call whose every read of the snapshot failed: its answer rests on nothing.
 * A path that is not in the snapshot is the model's own slip, and shows nothing either way.
 */
export function blindness(reads: readonly Read[], snapshot: string): SeatFailure | undefined {
  if (reads.some(({ error }) => error === undefined)) return undefined;
  const root = realPath(snapshot) ?? snapshot;
  const failed = reads.findLast(({ input }) => {
    const path = resolve(snapshot, targetOf(input) ?? "");
    return existsSync(path) && pathWithin(root, realPath(path) ?? path) !== undefined;
  });
  return failed && failure("blind", lastWords(failed.error ?? ""));
}
