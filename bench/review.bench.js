// The calls that a review costs when nothing needs mending or arguing.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { review } from "../dist/index.js";
import { relayed } from "../test/support/script.js";
import { commitAll } from "./support/large-project.js";

const citations = [{ path: "fee.txt", lines: "1", quote: "the fee is 7" }];

const proved = {
  claim: "The fee went up.",
  severity: 4,
  scenario: "Any cart.",
  citations,
  confidence: 0.9,
  falsifier: "Run it.",
  check: {
    language: "sh",
    script: "cat fee.txt",
    expect: "the fee is 7",
    otherwise: "the fee is 5",
  },
  fix: { summary: "Put it back.", edits: [{ path: "fee.txt", find: "7", replace: "5" }] },
};

const seatsThatFind = (findings) =>
  ["ash", "elm"].map((name) => ({
    name,
    family: name,
    async ask({ step, prompt }) {
      const answer =
        step === "review"
          ? { findings, summary: "I read it.", citations }
          : { same: [relayed(prompt).map(({ id }) => id)], conflicts: [], unsupported: [] };
      return { kind: "answer", text: JSON.stringify(answer) };
    },
  }));

/** The bytes that seats get: each prompt, and the files that it tells them to read first. */
async function bytesFor(options, quoted) {
  let bytes = 0;
  const seats = ["ash", "elm"].map((name) => ({
    name,
    family: name,
    async ask({ prompt, files, cwd }) {
      const read = files.map((file) => readFileSync(join(cwd, file), "utf8"));
      bytes += Buffer.byteLength([prompt, ...read].join(""));
      const answer = { findings: [], summary: "I read it.", citations: [quoted] };
      return { kind: "answer", text: JSON.stringify(answer) };
    },
  }));
  const { outcome, calls } = await review({ ...options, seats });
  if (outcome !== "ship" || calls !== 2) throw new Error(`It is ${outcome}, in ${calls} calls.`);
  return bytes;
}

async function shareAfterPush(cwd, env) {
  const line = (n, fee = n % 7) => `export const feeInZone${n} = (cart) => cart.weight * ${fee};`;
  const lines = Array.from({ length: 2000 }, (_, n) => line(n));
  const quoted = () => ({ path: "zones.js", lines: "1000", quote: lines[999] });
  const save = () => writeFileSync(join(cwd, "zones.js"), `${lines.join("\n")}\n`);
  save();
  const first = await bytesFor({ cwd, env }, quoted());
  lines[999] = line(999, 100);
  save();
  const again = await bytesFor({ cwd, env, since: "last" }, quoted());
  const work = "prompt bytes of --since after one line, against a review of 2,000 lines";
  return { work, value: again / first, unit: "times", most: 0.2 };
}

export default async function measure() {
  const [cwd, home] = [0, 1].map(() => mkdtempSync(join(tmpdir(), "tribunal-bench-")));
  const env = { PATH: process.env.PATH, HOME: home, TRIBUNAL_HOME: join(home, "store") };
  const callsFor = async (work, findings, expected, most) => {
    const seats = seatsThatFind(findings);
    const { outcome, calls } = await review({ cwd, env, seats, runChecks: true, sandbox: false });
    if (outcome !== expected) throw new Error(`The outcome is ${outcome}.`);
    return { work, value: calls, unit: "calls", most };
  };
  try {
    writeFileSync(join(cwd, "fee.txt"), "the fee is 5\n");
    commitAll(cwd);
    writeFileSync(join(cwd, "fee.txt"), "the fee is 7\n");
    return [
      await callsFor("a review of a clean change, two seats", [], "ship", 2),
      await callsFor("a review in which both seats prove one finding", [proved], "dont", 3),
      await shareAfterPush(cwd, env),
    ];
  } finally {
    for (const folder of [cwd, home]) rmSync(folder, { recursive: true, force: true });
  }
}
