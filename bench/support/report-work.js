// Renders the verdict on stdin with its claims repeated to a given number, and prints the time.
import { json } from "node:stream/consumers";
import { render } from "../../dist/index.js";

const [format, size] = [process.argv[2], Number(process.argv[3])];
const verdict = await json(process.stdin);
const claims = Array.from({ length: size }, (_, at) => {
  const claim = verdict.claims[at % verdict.claims.length];
  const copy = Math.floor(at / verdict.claims.length);
  const idOf = (id) => `${id}-${copy}`;
  return { ...claim, id: idOf(claim.id), conflicts: claim.conflicts.map(idOf) };
});

// Loading the format's modules takes the same time for any size, and would flatter the ratio.
await render({ ...verdict, claims: verdict.claims.slice(0, 1) }, format);
// Processor time: a small report takes a few milliseconds, which a busy machine would distort.
const before = process.cpuUsage();
await render({ ...verdict, claims }, format);
const { user, system } = process.cpuUsage(before);
console.log((user + system) / 1000);
