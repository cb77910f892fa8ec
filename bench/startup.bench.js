import { execFileSync } from "node:child_process";
import { main } from "../test/support/main.js";

function millisecondsOf(args) {
  const start = performance.now();
  // A variable such as NODE_EXTRA_CA_CERTS would slow both, and flatter the ratio.
  execFileSync(process.execPath, args, { env: {} });
  return performance.now() - start;
}

const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

export default async function measure() {
  // In turns, so that both meet the same load.
  const ratios = Array.from(
    { length: 31 },
    () => millisecondsOf([main, "--help"]) / millisecondsOf(["-e", "0"]),
  );
  const work = "tribunal --help, against node -e 0";
  return [{ work, value: median(ratios), unit: "times", most: 2 }];
}
