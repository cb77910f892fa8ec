// Writes what is generated, and adds what is new to the record of the public surface. It never
// takes anything out of that record.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { generated } from "./generated.js";
import { recordFile, root, schemas, surface } from "./surface.js";

for (const [file, schema] of Object.entries(schemas)) {
  writeFileSync(join(root, "schemas", file), `${JSON.stringify(schema, null, 2)}\n`);
}
for (const [file, text] of Object.entries(generated)) writeFileSync(join(root, file), text);
const recorded = readFileSync(recordFile, "utf8").split("\n").filter(Boolean);
const facts = new Set([...recorded, ...(await surface())]);
writeFileSync(recordFile, `${[...facts].sort().join("\n")}\n`);
