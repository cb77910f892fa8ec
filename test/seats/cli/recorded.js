import { existsSync, readFileSync } from "node:fs";

/** What a real CLI printed in one case. */
export function recorded(cli, name) {
  const read = (stream) => {
    const file = new URL(`recorded/${cli}/${name}.${stream}`, import.meta.url);
    return existsSync(file) ? readFileSync(file, "utf8") : "";
  };
  const output = { stdout: read("stdout"), stderr: read("stderr"), log: "" };
  if (!output.stdout && !output.stderr) throw new Error(`Nothing is recorded for ${cli} ${name}.`);
  return output;
}
