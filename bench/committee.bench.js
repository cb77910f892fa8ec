import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { committee } from "../dist/index.js";
import { rubric, unanimous } from "../test/support/committee.js";
import { cart } from "../test/support/panel.js";
import { withIds } from "../test/support/script.js";

const CALL_MS = 2000;
const WAVES = 3;

/** A committee, against the time that its members alone would take. */
export default async function measure() {
  const folder = mkdtempSync(join(tmpdir(), "tribunal-bench-"));
  const cwd = join(folder, "project");
  for (const [path, text] of Object.entries(cart)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  }

  let waves = 0;
  let underWay = 0;
  const seats = Object.entries(unanimous).map(([name, script]) => ({
    name,
    family: name,
    async ask({ step, prompt }) {
      if (underWay++ === 0) waves += 1;
      await sleep(CALL_MS);
      underWay -= 1;
      return { kind: "answer", text: withIds(script[step], prompt) };
    },
  }));

  try {
    const env = { HOME: folder, TRIBUNAL_HOME: join(folder, "store") };
    const start = performance.now();
    const { outcome, calls } = await committee({ ...rubric, seats, cwd, env });
    const ratio = (performance.now() - start) / (WAVES * CALL_MS);
    if (outcome !== "decided") throw new Error(`The committee ended in ${outcome}.`);

    const work = "a committee";
    return [
      { work, value: calls, unit: "calls", most: 6 },
      { work, value: waves, unit: "waves", most: WAVES },
      { work: `${work}, against its floor with 2 s seats`, value: ratio, unit: "times", most: 1.1 },
    ];
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
