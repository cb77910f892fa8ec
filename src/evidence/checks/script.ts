import { compileFunction } from "node:vm";
import type { Script } from "../../ledger/check.ts";

/** On the script's first line, so that errors keep their line numbers. */
const COMMONJS_NAMES =
  'globalThis.require = (await import("node:module")).createRequire(import.meta.url); ' +
  "globalThis.__dirname = process.cwd(); ";

/** A check as a file for the root of the project, and the programs that can run it, best first. */
export function scriptFile({ language, script }: Script) {
  const text = script.replaceAll("\r\n", "\n").replace(/^#!.*/, "");
  const file = (extension: string, programs: string[], start = "") => ({
    name: `.tribunal-check.${extension}`,
    text: start + text,
    programs,
  });

  switch (language) {
    case "sh":
      // Scripts that call themselves sh often need bash.
      return file("sh", ["bash", "sh"]);
    case "python":
      return file("py", ["python3", "python"]);
    case "node":
      return isCommonJs(text) ? file("cjs", ["node"]) : file("mjs", ["node"], COMMONJS_NAMES);
  }
}

/** The script is only parsed. */
function isCommonJs(script: string): boolean {
  try {
    compileFunction(script, ["exports", "require", "module", "__filename", "__dirname"]);
    return true;
  } catch {
    return false;
  }
}
