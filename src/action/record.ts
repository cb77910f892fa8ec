// What one job leaves for the next, through the runner's cache. Any code of the pull request can
// write that cache, and a forged record would pass its lines off as reviewed. So the record is
// sealed with the job's secrets, and one that does not open counts as none.
import { createCipheriv, createDecipheriv, createHash, randomBytes } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join, relative } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { z } from "zod";
import { makeFolder, saveFile } from "../hearing/store.ts";

const Contents = z.object({
  run: z.string(),
  /** The addresses of the dismissals that have had their effect. */
  handled: z.array(z.string()),
  /** The stored runs' files, by their paths in the store. */
  files: z.record(z.string(), z.string()),
});

export type Carried = Omit<z.infer<typeof Contents>, "files">;

export interface Seal {
  key: Buffer;
  file: string;
}

const CIPHER = "aes-256-gcm";
const [NONCE_BYTES, TAG_BYTES] = [12, 16];
const SECRET = /_API_KEY$|^(CLAUDE_CODE_OAUTH|CODEX_ACCESS|COPILOT_GITHUB)_TOKEN$/;

/** A seal opens only for the same `scope`. There is none where the job has no secret. */
export function sealFor(folder: string, scope: unknown, env: NodeJS.ProcessEnv): Seal | undefined {
  const names = env.TRIBUNAL_RECORD_KEY
    ? ["TRIBUNAL_RECORD_KEY"]
    : Object.keys(env).filter((name) => SECRET.test(name) && env[name]);
  if (names.length === 0) return undefined;
  const secrets = names.sort().map((name) => env[name]);
  const key = createHash("sha256")
    .update(JSON.stringify([secrets, scope]))
    .digest();
  return { key, file: join(folder, createHash("sha256").update(key).digest("hex").slice(0, 16)) };
}

export function saveRecord({ key, file }: Seal, store: string, carried: Carried): void {
  const paths = readdirSync(join(store, "runs"), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && !entry.name.startsWith("."))
    .map(({ parentPath, name }) => join(parentPath, name));
  const files = paths.map((path) => [relative(store, path), readFileSync(path, "utf8")]);
  const plain = gzipSync(JSON.stringify({ ...carried, files: Object.fromEntries(files) }));

  const nonce = randomBytes(NONCE_BYTES);
  const cipher = createCipheriv(CIPHER, key, nonce);
  const sealed = Buffer.concat([nonce, cipher.update(plain), cipher.final(), cipher.getAuthTag()]);
  save(file, sealed.toString("base64"));
}

/** Puts the earlier runs into the store. */
export function restoreRecord(seal: Seal, store: string): Carried | undefined {
  const record = open(seal);
  if (!record) return undefined;
  const { files, ...carried } = record;
  for (const [path, text] of Object.entries(files)) save(join(store, path), text);
  return carried;
}

function open({ key, file }: Seal) {
  try {
    const sealed = Buffer.from(readFileSync(file, "utf8"), "base64");
    const nonce = sealed.subarray(0, NONCE_BYTES);
    const decipher = createDecipheriv(CIPHER, key, nonce, { authTagLength: TAG_BYTES });
    decipher.setAuthTag(sealed.subarray(-TAG_BYTES));
    const plain = [decipher.update(sealed.subarray(NONCE_BYTES, -TAG_BYTES)), decipher.final()];
    return Contents.parse(JSON.parse(String(gunzipSync(Buffer.concat(plain)))));
  } catch {
    return undefined;
  }
}

function save(path: string, text: string): void {
  makeFolder(dirname(path));
  saveFile(dirname(path), basename(path), text);
}
