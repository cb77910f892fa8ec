import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { TribunalError } from "../../system/error.ts";
import { inspect, pathWithin } from "../../system/paths.ts";
import { runProcess } from "../../system/process.ts";
import { asPattern, PROCESS_KEY } from "../secrets/mask.ts";
import { isDistinctive } from "../secrets/placeholder.ts";
import { type Masking, maskFile, maskSecrets, SECRET_HINTS } from "../secrets.ts";
import { hashOf, readPlainFile } from "./copy.ts";
import { keepOriginal } from "./extras.ts";
import { type Entry, layout, type Manifest, type Masked } from "./manifest.ts";

/**
 * Each search also seeks the passwords that the last one found. Most are in settings, which are
 * few, so these come first and the whole is as a rule read only once.
 */
const SEARCHES = [
  { hints: SECRET_HINTS, flags: ["--glob=*.{yml,yaml,json,properties,ini,toml,xml,conf,cfg}"] },
  { hints: SECRET_HINTS, flags: [] },
  { hints: [], flags: [] },
];

/**
 * Masks the secrets in the copied files and in the old texts, and brings their entries up to date.
 * The copies are searched, not the project, which may have changed since.
 */
export async function maskCopies(
  folder: string,
  entries: readonly Entry[],
): Promise<{ masked: Masked; masking: Masking }> {
  const { root, before } = layout(folder);
  const trees = [root, before].filter((tree) => inspect(tree));
  const byAlias = new Map(entries.map((entry) => [entry.alias, entry]));
  const found = new Map<string, Set<string>>();

  async function maskEach(copies: string[], masking: Masking): Promise<void> {
    for (const copy of copies) {
      const entry = byAlias.get(pathWithin(root, copy) ?? "");
      const path = entry?.path ?? pathWithin(before, copy) ?? copy;
      const plain = readPlainFile(copy);
      // An old text may be over the size limit, and is then of no use.
      if (!plain) rmSync(copy);
      const { bytes, secrets } = await maskFile(path, Buffer.from(plain ?? []), masking);
      await setImmediate();
      if (secrets.length === 0) continue;

      replaceFile(copy, bytes);
      found.set(path, new Set([...(found.get(path) ?? []), ...secrets]));
      if (entry?.kind !== "file") continue;
      // A staged or patched file was written here only to be copied.
      if (pathWithin(folder, entry.origin)) rmSync(entry.origin, { force: true });
      const hash = hashOf(bytes);
      Object.assign(entry, { origin: keepOriginal(folder, bytes), size: bytes.length, hash });
    }
  }

  const secrets = () => new Set([...found.values()].flatMap((own) => [...own]));
  const masking = { key: PROCESS_KEY, known: [] as string[] };
  let unsought: string[] = [];
  for (const { hints, flags } of SEARCHES) {
    const patterns = [...hints, ...unsought.map(asPattern)];
    if (patterns.length > 0) await maskEach(await search(trees, patterns, flags), masking);
    const sought = new Set(masking.known);
    masking.known = await worthSeeking(secrets());
    unsought = masking.known.filter((secret) => !sought.has(secret));
  }
  const files = [...found.keys()].sort();
  return { masked: { key: PROCESS_KEY, count: secrets().size, files }, masking };
}

/** For a snapshot that another process took. No secret is stored, so they are found again. */
export async function recallMasking({ project, masked }: Manifest): Promise<Masking> {
  const secrets: string[][] = [];
  for (const path of masked?.files ?? []) {
    const bytes = readPlainFile(join(project, path));
    if (bytes) secrets.push((await maskFile(path, Buffer.from(bytes))).secrets);
  }
  return { key: masked?.key ?? PROCESS_KEY, known: await worthSeeking(secrets.flat()) };
}

/** A key is found anywhere by its form, and a password that is a word may be only a word. */
async function worthSeeking(secrets: Iterable<string>): Promise<string[]> {
  const worth: string[] = [];
  for (const secret of secrets) {
    if (isDistinctive(secret) && (await maskSecrets(secret)).count === 0) worth.push(secret);
  }
  return worth;
}

function replaceFile(path: string, bytes: Buffer): void {
  const mode = inspect(path)?.mode;
  rmSync(path);
  writeFileSync(path, bytes, { mode });
}

/** The files that hold any of the patterns. These go in on stdin, since they may be secrets. */
async function search(folders: string[], patterns: readonly string[], flags: string[]) {
  const { rgPath } = await import("@vscode/ripgrep");
  const { code, stdout, stderr } = await runProcess({
    command: rgPath,
    args: [
      ...["--no-config", "--no-ignore", "--hidden", "--text", "--no-unicode", ...flags],
      ...["--files-with-matches", "--null", "--file=-", "--", ...folders],
    ],
    input: patterns.join("\n"),
    cwd: import.meta.dirname,
    env: {},
    maxOutputBytes: Infinity,
  });
  if (code === 0 || code === 1) return stdout.split("\0").slice(0, -1);
  const problem = `The snapshot could not be searched for secrets: ${stderr.split("\n")[0]}`;
  throw new TribunalError("config", problem, "Install Tribunal again, with optional packages.");
}
