import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { debate } from "../dist/library/protocols/debate.js";
import { debates } from "../test/support/debate.js";
import { cart } from "../test/support/panel.js";
import { withIds } from "../test/support/script.js";

const CALL_MS = 2000;
const WAVES = 3;

/** A two-round adversarial debate, against the time that its seats alone would take. */
export default async function measure() {
  const folder = mkdtempSync(join(tmpdir(), "tribunal-bench-"));
  const cwd = join(folder, "project");
  for (const [path, text] of Object.entries(cart)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  }

  let waves = 0;
  let underWay = 0;
  const seat = (name, script) => ({
    name,
    family: name,
    async ask({ step, prompt }) {
      if (underWay++ === 0) waves += 1;
      await sleep(CALL_MS);
      underWay -= 1;
      return { kind: "answer", text: withIds(script[step], prompt) };
    },
  });

  try {
    const { ash, elm } = debates.adversarial;
    const start = performance.now();
    const verdict = await debate({
      question: "Keep the fee?",
      cwd,
      env: { HOME: folder, TRIBUNAL_HOME: join(folder, "store") },
      seats: [seat("ash", ash), seat("elm", elm)],
      judge: seat("oak", ash),
    });
    const ratio = (performance.now() - start) / (WAVES * CALL_MS);
    if (verdict.outcome !== "ship") throw new Error(`The debate ended in ${verdict.outcome}.`);

    const work = "a two-round adversarial debate with its judging";
    return [
      { work, value: waves, unit: "waves", most: WAVES },
      { work: `${work}, against its floor with 2 s seats`, value: ratio, unit: "times", most: 1.1 },
    ];
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
