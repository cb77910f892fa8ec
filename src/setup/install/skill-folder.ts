import { hash } from "node:crypto";
import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { z } from "zod";

export type Change =
  | { result: "added" | "updated" | "current" | "removed" | "absent" }
  | { result: "kept"; why: string };

const SKILL = "SKILL.md";
const RECEIPT = ".tribunal.json";

/** Lies beside the skill. It is how a later release tells its own old text from the user's. */
const Receipt = z.object({
  digest: z.string(),
  /** How many folders above the skill's own were made for it. */
  madeFolders: z.number().int().min(0),
});

export function placeSkill(source: string, folder: string, madeFolders: number): Change {
  const text = readFileSync(join(source, SKILL), "utf8");
  const digest = digestOf(text);
  const found = inspect(folder);
  if (found.kind !== "absent" && found.digest === digest) return { result: "current" };
  if (found.kind === "theirs") return { result: "kept", why: found.why };

  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, SKILL), text);
  // Written anew, so that a link in its place is not followed.
  rmSync(join(folder, RECEIPT), { force: true });
  writeFileSync(join(folder, RECEIPT), `${JSON.stringify({ digest, madeFolders }, null, 2)}\n`);
  return { result: found.kind === "absent" ? "added" : "updated" };
}

export function removeSkill(folder: string): Change {
  const found = inspect(folder);
  if (found.kind === "theirs") return { result: "kept", why: found.why };
  if (!receiptIn(folder)) return { result: "absent" };

  for (const name of [SKILL, RECEIPT]) rmSync(join(folder, name), { force: true });
  removeEmpty(folder, 1);
  return { result: "removed" };
}

export const madeFolders = (folder: string) => receiptIn(folder)?.madeFolders ?? 0;

/** Removes a folder and its parents, `levels` in all, for as long as they are empty. */
export function removeEmpty(folder: string, levels: number): void {
  if (levels === 0 || !lstatSync(folder).isDirectory() || readdirSync(folder).length > 0) return;
  rmdirSync(folder);
  removeEmpty(dirname(folder), levels - 1);
}

type Found =
  | { kind: "absent" }
  | { kind: "ours"; digest: string }
  | { kind: "theirs"; why: string; digest?: string };

function inspect(folder: string): Found {
  const entry = (path: string) => lstatSync(path, { throwIfNoEntry: false });
  if (entry(folder)?.isDirectory() === false) {
    return { kind: "theirs", why: "it is a link or a file, not a folder" };
  }
  const skill = entry(join(folder, SKILL));
  if (!skill) return { kind: "absent" };
  if (!skill.isFile()) return { kind: "theirs", why: `its ${SKILL} is not a plain file` };

  const digest = digestOf(readFileSync(join(folder, SKILL), "utf8"));
  const receipt = receiptIn(folder);
  if (receipt?.digest === digest) return { kind: "ours", digest };
  const why = receipt ? `you changed its ${SKILL}` : "Tribunal did not install it";
  return { kind: "theirs", why, digest };
}

function receiptIn(folder: string): z.infer<typeof Receipt> | undefined {
  const path = join(folder, RECEIPT);
  if (!existsSync(path) || !lstatSync(path).isFile()) return undefined;
  const text = readFileSync(path, "utf8");
  try {
    return Receipt.parse(JSON.parse(plain(text)));
  } catch {
    return undefined;
  }
}

/** Git and editors change line ends and add a byte-order mark, which is no change of the user's. */
const plain = (text: string) => text.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n");

const digestOf = (text: string) => hash("sha256", plain(text));
