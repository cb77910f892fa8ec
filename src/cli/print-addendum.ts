import type { Addendum } from "../hearing/addenda.ts";
import { addendumText } from "../report/addenda.ts";
import { text } from "../report/blocks.ts";
import { printBlocks, printJson } from "./output.ts";

/** Says what was recorded beside a verdict. `next` is one line, which is not wrapped. */
export function printAddendum(addendum: Addendum, { json }: { json?: boolean }, next?: string) {
  if (json) return printJson(addendum);
  printBlocks([text(addendumText(addendum))]);
  if (next) process.stdout.write(`${next}\n`);
}
