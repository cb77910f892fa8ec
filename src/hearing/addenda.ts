import { appendFileSync, existsSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { readWholeLines } from "./journal.ts";
import { inStore } from "./store.ts";

const addendum = <Kind extends string, Shape extends z.ZodRawShape>(kind: Kind, shape: Shape) =>
  z.object({
    kind: z.literal(kind),
    ...shape,
    at: z.string(),
    byAgent: z.boolean().describe("It came through an agent, as the user's word."),
  });

/** What the user adds to a finished run. Of two on the same point, the later one holds. */
export const Addendum = z.discriminatedUnion("kind", [
  addendum("dismissal", { claim: z.string(), because: z.string() }),
  addendum("decision", { choice: z.string(), because: z.string() }),
  addendum("retro", {
    held: z.boolean().optional().describe("Whether the decision held."),
    claims: z.record(z.string(), z.boolean()).describe("By id: whether a claim proved true."),
    lesson: z.string().optional(),
  }),
]);

export type Addendum = z.infer<typeof Addendum>;
export type AddendumOf<Kind extends Addendum["kind"]> = Extract<Addendum, { kind: Kind }>;

/** It lies beside the verdict, which never changes. */
export const ADDENDA_FILE = "addenda.jsonl";

const read = (folder: string) =>
  readWholeLines(join(folder, ADDENDA_FILE), Addendum, "Restore that line, or delete it.");

/** Oldest first. */
export const readAddenda = (folder: string): Addendum[] => read(folder).values;

export function addendaOf<Kind extends Addendum["kind"]>(addenda: readonly Addendum[], kind: Kind) {
  return addenda.filter((one): one is AddendumOf<Kind> => one.kind === kind);
}

export function appendAddendum(folder: string, addendum: Addendum): void {
  const path = join(folder, ADDENDA_FILE);
  inStore(() => {
    const size = existsSync(path) ? statSync(path).size : 0;
    const { bytes } = read(folder);
    // Drops the torn line that a kill or a full disk may have left.
    if (bytes < size) truncateSync(path, bytes);
    appendFileSync(path, `${JSON.stringify(addendum)}\n`, { mode: 0o600, flush: true });
  });
}
