// Requests are counted, not timed: GitHub allows a workflow 1,000 in an hour.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { post, review } from "../dist/index.js";
import { mockGitHub } from "../test/support/mock-github.js";

const FINDINGS = 100;
const citations = Array.from({ length: FINDINGS }, (_, n) => {
  return { path: `fee-${n}.js`, lines: "1", quote: `export const fee = ${n};` };
});

function seat(name, cited) {
  const findings = cited.map((citation) => ({
    ...{ claim: `${citation.path} has the wrong fee.`, severity: 2, scenario: "Always." },
    ...{ citations: [citation], confidence: 0.8, falsifier: "" },
  }));
  const answers = {
    review: { findings, summary: "Read.", citations: citations.slice(0, 1) },
    clerk: { same: [], conflicts: [], unsupported: [] },
  };
  const ask = async ({ step }) => ({ kind: "answer", text: JSON.stringify(answers[step]) });
  return { name, family: name, ask };
}

function commitBranch(cwd, env) {
  const identity = ["-c", "user.name=Bench", "-c", "user.email=bench@example.com"];
  const git = (...args) => execFileSync("git", [...identity, ...args], { cwd, env, stdio: "pipe" });
  git("init", "--initial-branch=main");
  git("commit", "--allow-empty", "--message=Start");
  git("switch", "--create", "fees");
  for (const { path, quote } of citations) writeFileSync(join(cwd, path), `${quote}\n`);
  git("add", "--all");
  git("commit", "--message=Add fees");
}

export default async function measure() {
  const [cwd, home] = [0, 1].map(() => mkdtempSync(join(tmpdir(), "tribunal-bench-")));
  const bare = { PATH: process.env.PATH, HOME: home };
  commitBranch(cwd, bare);
  const hub = await mockGitHub(cwd);
  try {
    const env = { ...bare, ...hub.env, GITHUB_TOKEN: "token-of-a-workflow" };
    const { run } = await review({ cwd, env, pr: 7, seats: [seat("a", citations), seat("b", [])] });
    const figures = [];
    for (const work of ["posting 100 findings in 100 files", "posting them again"]) {
      hub.requests.length = 0;
      await post(run, { env });
      if (hub.comments.length !== FINDINGS) throw new Error(`${hub.comments.length} comments.`);
      figures.push({ work, value: hub.requests.length, unit: "requests", most: 10 });
    }
    return figures;
  } finally {
    hub.close();
    execFileSync("chmod", ["-R", "u+w", home]);
    for (const folder of [cwd, home]) rmSync(folder, { recursive: true });
  }
}
