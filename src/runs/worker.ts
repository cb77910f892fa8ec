// The process of a detached run. All that it has to say goes into the journal.
import { once } from "node:events";
import { holdRun } from "../hearing/lock.ts";
import { placeOf, storeFolder } from "../hearing/store.ts";
import { execute } from "./execute.ts";

const stop = new AbortController();
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => stop.abort());

// Stdin closes when the process that started this one has let go of the run.
await once(process.stdin.resume(), "close");

const place = placeOf(storeFolder(process.env), process.argv[2] ?? "");
const release = holdRun(place);
try {
  await execute(place, { signal: stop.signal });
} finally {
  release();
}
