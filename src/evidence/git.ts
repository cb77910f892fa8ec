import { devNull } from "node:os";
import { resolve } from "node:path";
import { TribunalError } from "../system/error.ts";
import { limits, tooLarge } from "../system/limits.ts";
import { type Exit, runProcess } from "../system/process.ts";

export interface GitOptions {
  input?: string | Uint8Array;
  /** With `latin1`, each character of the output is one byte. */
  encoding?: "latin1";
  /** Added to the environment, as `GIT_INDEX_FILE` is to work on a scratch index. */
  env?: Record<string, string>;
  /** Git's settings for this call, by name. */
  config?: Record<string, string>;
  maxOutputBytes?: number;
  /** Thrown when git prints more than that, unless the output is to be `cut` there. */
  overflow?: TribunalError | "cut";
}

export const SUBMODULE_MODE = "160000";

/** A stranger's `.git/config` can name programs for git to run. These settings outrank it. */
const INERT = {
  "core.fsmonitor": "",
  "core.hooksPath": devNull,
  "core.quotePath": "false",
  "core.splitIndex": "false",
  "color.ui": "false",
  "diff.autoRefreshIndex": "false",
  // To make an index sparse, git would store trees.
  "index.sparse": "false",
  "log.showSignature": "false",
};

const DIFFS = new Set(["diff", "diff-files", "diff-index", "diff-tree", "log", "show"]);
const INERT_DIFF = ["--no-ext-diff", "--no-textconv", "--ignore-submodules=dirty", "--no-color"];

/** These pass no content through a filter, so they are spared the look-up of filters. */
const UNFILTERED = new Set(
  `cat-file check-attr config diff-tree fast-import for-each-ref init log ls-tree mailinfo
  merge-base rev-parse`.split(/\s+/),
);

/** Where the user's own git and settings are. Any other `GIT_` variable may be a calling hook's. */
const INHERITED = /^(?!GIT_)|^GIT_(EXEC_PATH|CONFIG_(GLOBAL|SYSTEM|NOSYSTEM))$/i;

/** What git prints. It runs no program that the repository names. `args` start with the verb. */
export async function git(
  cwd: string,
  args: readonly string[],
  options: GitOptions = {},
): Promise<string> {
  const { code, stdout, stderr } = await runGit(cwd, args, options);
  if (code === 0) return stdout;
  const problem = `git ${args[0]} failed in ${cwd}: ${stderr.trim()}`;
  throw new TribunalError("input", problem, "Mend what git reports, and try again.");
}

/** As `git`, for a caller that expects failure and reads the exit code itself. */
export async function runGit(
  cwd: string,
  [verb = "", ...rest]: readonly string[],
  options: GitOptions = {},
): Promise<Exit> {
  const listsOnly = verb === "ls-files" && !rest.some((arg) => /^(-m|--modified)$/.test(arg));
  const readsNoFile = listsOnly || UNFILTERED.has(verb) || rest.includes("--index-info");
  const filters = readsNoFile ? {} : await withoutFilters(cwd, options);
  const args = [verb, ...(DIFFS.has(verb) ? INERT_DIFF : []), ...rest];
  return launch(cwd, args, { ...options, config: { ...options.config, ...filters } });
}

/** The `id` of the commit that `ref` names, if it names one, and else what git has to say. */
export async function findCommit(cwd: string, ref: string) {
  const args = ["rev-parse", "--verify", "--quiet", "--end-of-options", `${ref}^{commit}`];
  const { code, stdout, stderr } = await runGit(cwd, args);
  return { id: code === 0 ? stdout.trim() : undefined, stderr };
}

/** The entries of what git prints under `-z`. */
export function splitEntries(output: string): string[] {
  return output.split("\0").slice(0, -1);
}

/** Git has no switch for all filters, so each one that is configured is emptied by name. */
async function withoutFilters(cwd: string, { env }: GitOptions): Promise<Record<string, string>> {
  const args = ["config", "-z", "--name-only", "--get-regexp", "^filter\\."];
  const { stdout } = await launch(cwd, args, { env });
  return Object.fromEntries(splitEntries(stdout).map((name) => [name, ""]));
}

async function launch(cwd: string, args: string[], options: GitOptions): Promise<Exit> {
  const { input, encoding, overflow, maxOutputBytes = limits.outputBytes } = options;
  const env = environment(options);
  // With -C, a program named git in the project is never the one that Windows finds.
  const where = { cwd: import.meta.dirname, args: ["-C", resolve(cwd), ...args] };
  const exit = await runProcess({ command: "git", ...where, env, input, encoding, maxOutputBytes });

  if (exit.ending === "not-found") {
    throw new TribunalError("config", "git was not found.", "Install git, and put it on the PATH.");
  }
  if (exit.ending === "overflowed") {
    if (overflow === "cut") return { ...exit, code: 0 };
    const what = `The output of git ${args[0]}`;
    throw overflow ?? tooLarge(what, maxOutputBytes, "Name a smaller folder with --cwd.");
  }
  return exit;
}

function environment(options: GitOptions): NodeJS.ProcessEnv {
  const settings = Object.entries({ ...INERT, ...options.config });
  return {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED.test(name))),
    ...Object.fromEntries(
      settings.flatMap(([name, value], index) => [
        [`GIT_CONFIG_KEY_${index}`, name],
        [`GIT_CONFIG_VALUE_${index}`, value],
      ]),
    ),
    GIT_CONFIG_COUNT: String(settings.length),
    GIT_OPTIONAL_LOCKS: "0",
    // A partial clone would fetch what it lacks, with a command of the repository's choosing.
    GIT_ALLOW_PROTOCOL: "none",
    LC_ALL: "C",
    ...options.env,
  };
}
