import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { limits } from "../system/limits.ts";
import { inspect } from "../system/paths.ts";

const RUN = String.raw`\d{8}-\d{6}-[\da-f]{6}`;

/** `--out` leaves this empty file beside what it copies. */
const MARKER = new RegExp(`^\\.run-${RUN}$`);
const OPENING = new RegExp(`^\\{\\s*"format": \\d+,\\s*"run": "${RUN}"`);

/** A record may share its folder with the user's files, so only these names are its own. */
const OWN_NAMES = [
  String.raw`\.run-${RUN}`,
  String.raw`(answer|brief|decision|final|ledger|verdict)\.md`,
  String.raw`(case|tribunal-manifest|verdict)\.json|(journal|addenda)\.jsonl|report\.html`,
  String.raw`check-[A-Z]\d+\.(js|py|sh)|[^/]+\.prompt\.md`,
];
const OWN_FILE = new RegExp(`(^|/)(${OWN_NAMES.join("|")})$`);

/** The paths that belong to a record which `--out` wrote. */
export function findRecords(root: string, paths: readonly string[]): string[] {
  const listed = new Set(paths);
  const isAnswer = (path: string) => {
    const prompt = path.replace(/\.md$/, ".prompt.md");
    return prompt !== path && (listed.has(prompt) || inspect(join(root, prompt)) !== undefined);
  };
  const suspects = paths.filter((path) => OWN_FILE.test(path) || isAnswer(path));

  // A record that a change deletes is no longer on disk.
  const marked = suspects.filter((path) => MARKER.test(posix.basename(path))).map(posix.dirname);
  const folders = [...new Set(suspects.map(posix.dirname))];
  const records = new Set([...marked, ...folders.filter((path) => isRecord(join(root, path)))]);
  return suspects.filter((path) => records.has(posix.dirname(path)));
}

/** A copy of a record often lacks the marker, which is a hidden file. */
function isRecord(folder: string): boolean {
  const opensAsRun = (name: string) => {
    const stats = inspect(join(folder, name));
    if (!stats?.isFile() || stats.size > limits.casesBytes) return false;
    return OPENING.test(readFileSync(join(folder, name), "utf8"));
  };
  try {
    if (readdirSync(folder).some((name) => MARKER.test(name))) return true;
    return opensAsRun("verdict.json") || opensAsRun("case.json");
  } catch {
    // What cannot be read is not copied either.
    return false;
  }
}
