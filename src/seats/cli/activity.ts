import { isAbsolute, relative } from "node:path";
import { z } from "zod";

const MAX_LENGTH = 100;

const text = z.string().min(1).optional().catch(undefined);
const ToolInput = z.object({
  command: text,
  pattern: text,
  file_path: text,
  filePath: text,
  target_file: text,
  path: text,
  paths: text,
  dir_path: text,
  target_directory: text,
});

/** The file or folder that a tool call names. Every CLI names its tools' inputs much alike. */
export function targetOf(input: unknown): string | undefined {
  const { command: _, pattern: __, ...paths } = ToolInput.safeParse(input).data ?? {};
  return Object.values(paths).find(Boolean);
}

/** What a tool call is doing, in a few words. */
export function describeActivity(input: unknown, snapshot: string): string | undefined {
  const { command, pattern } = ToolInput.safeParse(input).data ?? {};
  const path = targetOf(input);
  const words =
    (command && `running ${command.replace(/^\S+ -l?c (["']?)(.*)\1$/s, "$2")}`) ??
    (pattern && `searching for ${pattern}`) ??
    (path && `reading ${isAbsolute(path) ? relative(snapshot, path) || "." : path}`);
  return words?.replace(/[\s\p{C}]+/gu, " ").slice(0, MAX_LENGTH);
}
