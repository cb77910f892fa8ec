import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const child = join(import.meta.dirname, "support/eval-work.js");
const models = ["ash", "elm", "oak"];

/** One case in four is a split, which is cross-examined. */
function generatedCase(index) {
  const answerOf = (name, at) => {
    const position = String(index % 12 === at * 4 ? -1 : index);
    return [name, { family: name, position }];
  };
  return {
    id: `case-${index}`,
    question: `What does f(${index}) return?`,
    context: `def f(n):\n${"    n = n + 0\n".repeat(20)}    return n`,
    truth: String(index),
    recorded: Object.fromEntries(models.map(answerOf)),
  };
}

function measure(folder, size) {
  const file = join(folder, `${size}.jsonl`);
  const lines = Array.from({ length: size }, (_, index) => JSON.stringify(generatedCase(index)));
  writeFileSync(file, lines.join("\n"));
  // Without caps, V8 lets garbage pile up in any process that lives long enough.
  const caps = ["--max-semi-space-size=2", "--max-old-space-size=48"];
  const args = ["--expose-gc", ...caps, child, file, ...models];
  const env = { HOME: folder, TMPDIR: folder };
  const figures = JSON.parse(execFileSync(process.execPath, args, { cwd: folder, env }));
  if (figures.right !== size * 0.75) throw new Error(`${figures.right} of ${size} were right.`);
  return figures;
}

export default async function benchEval() {
  const folder = mkdtempSync(join(tmpdir(), "tribunal-bench-"));
  try {
    const [small, large] = [40, 400].map((size) => measure(folder, size));
    const ratio = (what, key, most) => ({
      work: `replaying 400 cases, against 40: ${what}`,
      value: large[key] / small[key],
      unit: "times",
      most,
    });
    return [
      ratio("time", "ms", 10),
      ratio("live heap at the last case", "heap", 1.25),
      ratio("peak memory", "peak", 1.5),
    ];
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
