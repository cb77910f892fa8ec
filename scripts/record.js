// Writes the JSON Schemas, and adds what is new to the record of the public surface. It never
// takes anything out of that record.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { recordFile, root, schemas, surface } from "./surface.js";

for (const [file, schema] of Object.entries(schemas)) {
  writeFileSync(join(root, "schemas", file), `${JSON.stringify(schema, null, 2)}\n`);
}
const recorded = readFileSync(recordFile, "utf8").split("\n").filter(Boolean);
const facts = new Set([...recorded, ...(await surface())]);
writeFileSync(recordFile, `${[...facts].sort().join("\n")}\n`);
