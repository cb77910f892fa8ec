// Whole runs with seats that answer at once, so that all the time is Tribunal's own.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { panel, review } from "../dist/index.js";

const citations = [{ path: "cart.js", lines: "1", quote: "export const fee = 5;" }];

function seat(name, { claims = 1, padding = 0 }) {
  const made = Array.from({ length: claims }, (_, n) => ({
    ...{ claim: `Reason ${n} of ${name}.`, basis: "artifact", severity: 4, scenario: "Always." },
    ...{ citations, confidence: 0.8, falsifier: "", decisive: true },
  }));
  const stance = { position: name, recommendation: `Say ${name}.` };
  const answers = {
    position: () => ({ ...stance, claims: made }),
    review: () => ({ findings: made, summary: "Read." }),
    clerk: () => ({ same: [], conflicts: [], unsupported: [] }),
    "cross-examination"({ properties }) {
      const ids = properties.responses.items.properties.id.enum;
      const responses = ids.map((id) => ({ id, move: "attack", reason: "No.", citations }));
      return { ...stance, responses, revisions: [] };
    },
  };
  const ask = async ({ step, schema }) => ({
    kind: "answer",
    text: "Some prose. ".repeat(padding / 12) + JSON.stringify(answers[step](schema)),
  });
  return { name, family: name, ask };
}

async function millisecondsOf(protocol, { context = 0, diff = 0, files = 0, ...traits }) {
  const [cwd, home] = [0, 1].map(() => mkdtempSync(join(tmpdir(), "tribunal-bench-")));
  try {
    execFileSync("git", ["init", "--quiet"], { cwd });
    writeFileSync(join(cwd, "cart.js"), "export const fee = 5;\n");
    writeFileSync(join(cwd, "data.txt"), "a line of new data\n".repeat(diff / 20));
    for (let n = 0; n < files; n++) writeFileSync(join(cwd, `${n}.js`), `export default ${n};\n`);
    const start = performance.now();
    const { state } = await protocol({
      ...{ question: "Is the fee fair?", context: "A line of context.\n".repeat(context / 19) },
      ...{ cwd, env: { PATH: process.env.PATH, HOME: home } },
      seats: [seat("yes", traits), seat("no", traits)],
    });
    if (state !== "finished") throw new Error(`The run is ${state}.`);
    return performance.now() - start;
  } finally {
    execFileSync("chmod", ["-R", "u+w", home]);
    for (const folder of [cwd, home]) rmSync(folder, { recursive: true });
  }
}

const sizes = [
  ["a panel on a brief of 500 KB, against 50 KB", panel, "context", 50_000],
  ["a panel on 20,000 files, against 2,000", panel, "files", 2000],
  ["a panel with answers of 10 MB, against 1 MB", panel, "padding", 1_000_000],
  ["a review of a 4 MB diff, against 400 KB", review, "diff", 400_000],
  ["a review with 400 serious findings, against 40", review, "claims", 20],
];

export default async function measure() {
  await millisecondsOf(review, {});
  const figures = [];
  for (const [work, protocol, what, usual] of sizes) {
    const small = await millisecondsOf(protocol, { [what]: usual });
    const large = await millisecondsOf(protocol, { [what]: 10 * usual });
    figures.push({ work, value: large / small, unit: "times", most: 12 });
  }
  return figures;
}
