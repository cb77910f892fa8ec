import { posix } from "node:path";
import { findEncrypted } from "./encrypted-files.ts";
import { findRecords } from "./record-files.ts";
import { holdsSecrets } from "./secret-files.ts";
import { WHY } from "./source-file.ts";

/** Why no seat sees a file. Each ends the sentence "It cannot be read, as …". */
export const WITHHELD = {
  secret: WHY.secret,
  record: "it is the record of a run",
  encrypted: "git stores it encrypted",
} as const;

export type Withheld = keyof typeof WITHHELD;

/** Those of a folder's paths that are never part of a snapshot or a diff. They need not exist. */
export async function findWithheld(
  root: string,
  paths: readonly string[],
): Promise<Map<string, Withheld>> {
  // The project may itself be a folder such as `.aws`.
  const folder = posix.basename(root.replaceAll("\\", "/"));
  const withheld = new Map<string, Withheld>();
  for (const path of await findEncrypted(root, paths)) withheld.set(path, "encrypted");
  for (const path of findRecords(root, paths)) withheld.set(path, "record");
  for (const path of paths) if (holdsSecrets(`${folder}/${path}`)) withheld.set(path, "secret");
  return withheld;
}
