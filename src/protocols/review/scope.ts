import { isAbsolute, posix, relative, resolve } from "node:path";
import type { ChangedFile } from "../../evidence/change/change.ts";
import type { Comparison } from "../../evidence/change/comparison.ts";
import { namingAgain } from "../../evidence/change/naming-again.ts";
import { readAtCommit } from "../../evidence/change/repository.ts";
import { branchOf, defaultBranch, upstreamOf } from "../../evidence/change/revisions.ts";
import type { Selection } from "../../evidence/change/selection.ts";
import type { Naming } from "../../evidence/change/subject.ts";
import { findCommit } from "../../evidence/git.ts";
import { storeFolder } from "../../hearing/store.ts";
import { refuseTogether } from "../../options/option.ts";
import { TribunalError } from "../../system/error.ts";
import { inspect, pathWithin, realPath } from "../../system/paths.ts";
import { shellWord } from "../../system/shell-word.ts";
import type { Machine } from "../declaration.ts";
import type { ReviewRequest } from "./declaration.ts";
import type { StoredReview } from "./read-earlier.ts";

/** Which change the request names. A change could hide commits by setting the project's `base`. */
export async function namingOf(
  request: ReviewRequest,
  machine: Machine,
  earlier?: StoredReview,
): Promise<{ naming: Naming; notes: string[] }> {
  const { staged, commit, range, patch, signal, cwd, given } = request;
  const flags = { "--staged": staged, "--base": given.base, "--commit": commit };
  const all = { ...flags, "--range": range, "--patch": patch, "--pr": request.pr };
  refuseTogether(all, "A review is about one change. Give one of them.");

  const naming: Naming = { staged, base: given.base, commit, range, patch, signal };
  if (Object.values(all).some((value) => (value ?? false) !== false)) return { naming, notes: [] };

  if (earlier) {
    const { change, target } = earlier.verdict;
    const again = await namingAgain(cwd, earlier.case?.snapshot.change, change, target);
    return { naming: { ...again, signal }, notes: [] };
  }

  const main = await defaultBranch(cwd);
  const { config } = await machine.configFrom(async (paths) =>
    main ? readAtCommit(cwd, (await upstreamOf(cwd, main)) ?? main, paths) : new Map(),
  );
  const wished = request.base;
  const isSafe = main
    ? [main, `origin/${main}`].includes(wished ?? "")
    : wished !== undefined && (await branchOf(cwd, wished)) === wished;
  const base = typeof config.base === "string" ? config.base : isSafe ? wished : undefined;
  const ignored = `The project's "base: ${wished}" was not used, as it is not merged yet.`;
  return {
    naming: { ...naming, base, baseLabel: "The config's base" },
    notes: wished === undefined || wished === base ? [] : [ignored],
  };
}

/** Which of its files are reviewed. The project's `exclude` is the one that the base has. */
export async function selectionOf(
  { given, cwd, ...request }: ReviewRequest,
  machine: Machine,
  readBase: Comparison["readBase"],
): Promise<Selection & { notes: string[] }> {
  const { config, folder } = await machine.configFrom(readBase);
  const typed = (patterns: readonly string[] = []) => ({
    patterns: patterns.map((each) => (isAbsolute(each) ? within(cwd, each) : each)),
    folder: "",
  });
  const configured: string[] = Array.isArray(config.exclude) ? config.exclude : [];
  // As in .gitignore, a leading slash means the file's own folder.
  const own = { patterns: configured.map((each) => each.replace(/^\/(?=.)/, "")), folder };
  const isNew = !given.exclude && request.exclude?.some((each) => !configured.includes(each));
  const store = storeFolder(request.env);
  return {
    only: typed(request.paths),
    exclude: [typed(given.exclude), own],
    store: pathWithin(cwd, realPath(store) ?? store),
    notes: isNew
      ? ["The project's exclude was used as the base has it, without its new entries."]
      : [],
  };
}

/** Beside a right `--path`, a mistyped one would let the files that it meant pass unread. */
export function refuseMistyped({ paths = [], cwd }: ReviewRequest, files: readonly ChangedFile[]) {
  const changed = files.flatMap(({ path, before = path }) => [path, before]);
  const isKnown = (place: string) =>
    inspect(place) || changed.some((path) => pathWithin(place, resolve(cwd, path)) !== undefined);
  const upToWildcard = (pattern: string) => resolve(cwd, pattern.replace(/[^/]*[*?[].*/s, ""));
  const mistyped = paths.find((each) => !each.startsWith(":") && !isKnown(upToWildcard(each)));
  if (mistyped === undefined) return;
  throw new TribunalError(
    "usage",
    `--path ${shellWord(mistyped)} names nothing in the project or in the change.`,
    "Correct it, or leave it out.",
  );
}

/** A pattern that was typed in `folder`, as it would be typed in `root`. */
export function patternFrom(root: string, folder: string, pattern: string): string {
  const [, magic = "", rest = ""] = /^(:\([^)]*\)|:[!^/]*:?)?(.*)/s.exec(pattern) ?? [];
  const isAnchored = /\/|\btop\b/.test(magic) || isAbsolute(rest) || !rest;
  return isAnchored ? pattern : magic + posix.join(within(root, folder), rest);
}

function within(root: string, path: string): string {
  return relative(realPath(root) ?? root, realPath(path) ?? path).replaceAll("\\", "/") || ".";
}

/** Git takes paths and commits as arguments. Here the argument is a question. */
export async function refuseMisplaced({ question = "", cwd }: ReviewRequest): Promise<void> {
  if (!/^[^\s?]+$/.test(question)) return;
  const isPath = /[*/]/.test(question) || [cwd, "."].some((at) => inspect(resolve(at, question)));
  const isCommit = (await findCommit(cwd, question)).id !== undefined;
  const [what, flag] = /[^./]\.\.\.?[^./]/.test(question)
    ? ["a range", "--range"]
    : isCommit
      ? ["a commit", (await branchOf(cwd, question)) && question !== "HEAD" ? "--base" : "--commit"]
      : ["a path", "--path"];
  if (!isPath && flag === "--path") return;
  throw new TribunalError(
    "usage",
    `"${question}" looks like ${what}, but it would be taken as a question for the seats.`,
    `Pass ${flag} ${shellWord(question)}, or write the question as a sentence.`,
  );
}
