// A committee and a debate through the library, against the time that their seats alone would take.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { committee, debate } from "../dist/index.js";
import { rubric, unanimous } from "../test/support/committee.js";
import { debates } from "../test/support/debate.js";
import { cart } from "../test/support/panel.js";
import { withIds } from "../test/support/script.js";

const CALL_MS = 2000;
const WAVES = 3;

async function figuresOf(work, scripts, convene) {
  const folder = mkdtempSync(join(tmpdir(), "tribunal-bench-"));
  const cwd = join(folder, "project");
  for (const [path, text] of Object.entries(cart)) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  }

  let waves = 0;
  let underWay = 0;
  const seats = Object.entries(scripts).map(([name, script]) => ({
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
    const { state, calls } = await convene({ seats, cwd, env });
    const ratio = (performance.now() - start) / (WAVES * CALL_MS);
    if (state !== "finished") throw new Error(`The run is ${state}.`);
    return [
      { work, value: calls, unit: "calls", most: 6 },
      { work, value: waves, unit: "waves", most: WAVES },
      { work: `${work}, against its floor with 2 s seats`, value: ratio, unit: "times", most: 1.1 },
    ];
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

export default async function measure() {
  return [
    ...(await figuresOf("a committee", unanimous, (given) => committee({ ...rubric, ...given }))),
    ...(await figuresOf("a two-round adversarial debate, judged", debates.adversarial, (given) =>
      debate({ question: "Keep the fee?", ...given }),
    )),
  ];
}
