// Replays a cases file in a process of its own, and prints what that took from its start.
import { evaluate } from "../../dist/eval/evaluate.js";

const [file, ...recorded] = process.argv.slice(2);
let heap;
const { tribunal } = await evaluate(file, {
  recorded,
  onProgress({ done, of }) {
    if (done < of) return;
    globalThis.gc();
    heap = process.memoryUsage().heapUsed;
  },
});
const { maxRSS: peak } = process.resourceUsage();
console.log(JSON.stringify({ ms: performance.now(), heap, peak, right: tribunal.right }));
