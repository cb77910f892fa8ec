// What seats' scripts add to a review: slow ones, and many on a large project.
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { findSandbox } from "../dist/evidence/checks/sandbox.js";
import { removeSnapshot } from "../dist/evidence/snapshot/snapshot.js";
import { review } from "../dist/index.js";
import { commitAll, makeLargeProject } from "./support/large-project.js";

const citations = [{ path: "fee.txt", lines: "1", quote: "the fee is 7" }];

/** Mild findings that the first seat makes, each with a script unless `script` is absent. */
function seatsFor({ findings, script, callMs = 0 }) {
  const found = Array.from({ length: findings }, (_, n) => ({
    claim: `The fee is wrong, in way ${n}.`,
    severity: 2,
    scenario: "Any cart.",
    citations,
    confidence: 0.8,
    falsifier: "Run it.",
    check: script && {
      language: "sh",
      script: `${script} # ${n}`,
      expect: "the fee is 7",
      otherwise: "the fee is 5",
    },
  }));
  const other = [{ ...found[0], claim: "The fee has no name.", check: null }];
  return [found, other].map((findings, index) => ({
    name: `seat-${index}`,
    family: `family-${index}`,
    async ask({ step }) {
      await sleep(callMs);
      const answer =
        step === "review"
          ? { findings, summary: "I read it.", citations }
          : { same: [], conflicts: [], unsupported: [] };
      return { kind: "answer", text: JSON.stringify(answer) };
    },
  }));
}

async function timeReview({ cwd, env, sandbox }, plan) {
  const start = performance.now();
  const verdict = await review({ cwd, env, seats: seatsFor(plan), runChecks: true, sandbox });
  const took = performance.now() - start;
  const proved = verdict.claims.filter(({ proof }) => proof.result === "introduced").length;
  if (proved !== (plan.script ? plan.findings : 0)) throw new Error(`${proved} were proved.`);
  return took;
}

function withChange(project) {
  mkdirSync(project, { recursive: true });
  writeFileSync(join(project, "fee.txt"), "the fee is 5\n");
  commitAll(project);
  writeFileSync(join(project, "fee.txt"), "the fee is 7\n");
  return project;
}

export default async function measure() {
  const folder = mkdtempSync(join(tmpdir(), "tribunal-bench-"));
  const env = { PATH: process.env.PATH, HOME: folder, TRIBUNAL_HOME: join(folder, "store") };
  try {
    const small = withChange(join(folder, "small"));
    const large = withChange(makeLargeProject(join(folder, "large")));
    const figures = [];
    for (const sandbox of (await findSandbox(env)).works ? [true, false] : [false]) {
      const add = async (work, cwd, plan, against, most) => {
        const least = await timeReview({ cwd, env, sandbox }, { ...plan, ...against });
        const value = (await timeReview({ cwd, env, sandbox }, plan)) / least;
        figures.push({
          work: sandbox ? work : `${work}, with --no-sandbox`,
          value,
          unit: "times",
          most,
        });
      };
      await add(
        "a review with 2 s seats and four scripts that sleep 1 s, against none",
        small,
        { findings: 4, script: "sleep 1; cat fee.txt", callMs: 2000 },
        { script: null },
        2,
      );
      await add(
        "20 instant scripts on 20,000 files, against one",
        large,
        { findings: 20, script: ": > left; cat fee.txt" },
        { findings: 1 },
        4,
      );
    }
    return figures;
  } finally {
    await removeSnapshot(folder);
  }
}
