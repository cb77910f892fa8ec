import { join } from "node:path";
import { git, scratch, writeFiles } from "../support/scratch.js";
import { isolated } from "../support/seats.js";

export const jsonl = (cases) => cases.map((known) => `${JSON.stringify(known)}\n`).join("");

/** A cases file with `files` beside it, and the options of a user with an empty home folder. */
export function casesFile(cases, files = {}) {
  const text = Array.isArray(cases) ? jsonl(cases) : cases;
  const cwd = scratch({ "cases.jsonl": text, ...files });
  return [join(cwd, "cases.jsonl"), { cwd, env: isolated() }];
}

export const models = ["ash", "elm", "oak"];

/** A case whose truth is 1, with the positions of ash, elm and oak. */
export function recordedCase(id, positions, more) {
  const answers = positions.map((position, at) => [models[at], { family: models[at], position }]);
  const question = `What is case ${id}?`;
  return { id, question, truth: "1", recorded: Object.fromEntries(answers), ...more };
}

/** Commits these files, and gives the commit's id. */
export function commit(project, message, files) {
  writeFiles(project, files);
  git(project, "add", "--all");
  git(project, "commit", "--allow-empty", "--message", message);
  return git(project, "rev-parse", "HEAD").trim();
}
