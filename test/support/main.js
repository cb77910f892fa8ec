import { join } from "node:path";

/** The built command. */
export const main = join(import.meta.dirname, "../../dist/bin/tribunal.js");
