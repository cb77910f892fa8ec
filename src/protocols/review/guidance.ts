import { posix } from "node:path";
import type { ChangedFile } from "../../evidence/change/change.ts";
import type { Base } from "../../evidence/change/read-change.ts";
import { RULES_FOLDER, readRuleFiles } from "../../evidence/change/rule-files.ts";
import { commonOptions } from "../../options/common.ts";
import { settle } from "../../options/option.ts";
import { listOf } from "../../report/phrases.ts";
import type { Machine } from "../declaration.ts";
import { options, type ReviewRequest } from "./declaration.ts";

const steering = {
  context: commonOptions.context,
  language: commonOptions.language,
  lenses: options.lenses,
  rules: options.rules,
};

/** What the project tells its reviewers. It is the base's word, or a change could steer them. */
export async function guidanceOf(
  request: ReviewRequest,
  machine: Machine,
  base: Base,
  files: readonly ChangedFile[],
  earlierLenses: readonly string[] = [],
) {
  const { config, folder } = await machine.configFrom(base.readBase);
  const settled = settle(steering, request.given, config);
  const { context, language } = settled;
  const lenses = request.given.lenses ?? [...earlierLenses, ...(settled.lenses ?? [])];

  const changed = files
    .filter(({ omitted }) => omitted !== "excluded")
    .flatMap(({ path, before = path }) => [path, before]);
  const from = request.given.rules ? "." : folder;
  const named = request.project ? settled.rules?.map((path) => posix.join(from, path)) : [];
  const { texts, notes } = await readRuleFiles(request.cwd, base, changed, named);
  const rules = [...texts.keys()];

  const unmerged = (Object.keys(steering) as (keyof typeof steering)[]).filter(
    (key) => String(settled[key]) !== String(request[key]),
  );
  const checks = Object.entries(request.checks ?? {})
    .filter(([name]) => !request.given.checks?.[name])
    .map(([name, command]) => `${name} (${command})`);
  return {
    forBrief: { context, language },
    forChange: {
      ...(rules.length > 0 && { rules }),
      ...(lenses.length > 0 && { lenses: [...new Set(lenses)] }),
    },
    extras: Object.fromEntries([...texts].map(([path, text]) => [`${RULES_FOLDER}/${path}`, text])),
    notes: [
      rules.length > 0 && `Seats get the project's rules, as the base has them: ${listOf(rules)}.`,
      ...notes,
      unmerged.length > 0 &&
        `The project's config is used as the base has it, without the edits to its ${listOf(unmerged)}.`,
    ].filter((note) => note !== false),
    checkNotes:
      checks.length > 0
        ? [`Your config's checks run first, with no sandbox: ${listOf(checks)}.`]
        : [],
  };
}
