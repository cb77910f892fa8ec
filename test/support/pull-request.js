import { onTestFinished } from "vitest";
import { mockGitHub } from "./mock-github.js";
import { finding } from "./review.js";
import { git, repository, writeFiles } from "./scratch.js";

const filler = (name) =>
  Array.from({ length: 12 }, (_, at) => `export const ${name}${at} = ${at};`);

/** Three functions, each far enough from the next to have a hunk of its own. */
export function shop({ fee = "sum < 100", tax = "sum * 0.2", rebate = "sum - 1" } = {}) {
  const lines = [
    `export const fee = (sum) => (${fee} ? 5 : 0);`,
    ...filler("a"),
    `export const tax = (sum) => ${tax};`,
    ...filler("b"),
    `export const rebate = (sum) => ${rebate};`,
    ...filler("c"),
  ];
  return { "src/shop.js": `${lines.join("\n")}\n` };
}

export const quoting = (line, quote) => ({ path: "src/shop.js", lines: String(line), quote });

/** A review's answer that shows that the change was read. */
export function having(...found) {
  const citations = [quoting(2, "export const a0 = 0;")];
  return { findings: found, summary: "I read the change.", citations };
}

export const at = (line, quote, words, traits) =>
  finding(words, 3, { citations: [quoting(line, quote)], ...traits });

/** A clone with the branch of an open pull request checked out. `push` adds a commit to it. */
export async function openPull(change, { start = shop(), ...options } = {}) {
  const cwd = repository({ ...start, "package.json": '{ "type": "module" }\n' });
  git(cwd, "update-ref", "refs/remotes/origin/main", "HEAD");
  git(cwd, "switch", "--create", "feature");
  const hub = await mockGitHub(cwd, options);
  onTestFinished(hub.close);
  const push = (files, ...flags) => {
    writeFiles(cwd, files);
    git(cwd, "add", "--all");
    git(cwd, "commit", "--message=Change the shop", ...flags);
    hub.push();
  };
  push(change);
  return { cwd, hub, push };
}
