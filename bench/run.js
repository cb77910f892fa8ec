// Runs every benchmark, or those named, and prints each figure beside its target.
import { readdirSync } from "node:fs";

const named = process.argv.slice(2);
const names = readdirSync(import.meta.dirname)
  .flatMap((file) => /^(.+)\.bench\.js$/.exec(file)?.[1] ?? [])
  .filter((name) => named.length === 0 || named.includes(name));
if (names.length < Math.max(1, named.length)) throw new Error(`No such benchmark: ${named}`);

for (const name of names) {
  const { default: measure } = await import(`./${name}.bench.js`);
  for (const { work, value, unit, most } of await measure()) {
    const figure = `${Number(value.toFixed(unit === "times" ? 2 : 0))} ${unit}`;
    const isMet = value <= most;
    console.log(
      `${isMet ? "ok    " : "MISSED"} ${figure.padEnd(12)} at most ${String(most).padEnd(5)} ${work}`,
    );
    if (!isMet) process.exitCode = 1;
  }
}
