import { verifyCitations } from "../../src/evidence/citations/verify.ts";

/** A source of the given files, each a text or a `SourceFile`. `reads` lists what was opened. */
export function memorySource(files, extras = {}) {
  const reads = [];
  const read = async (path) => {
    reads.push(path);
    return typeof files[path] === "string" ? { kind: "text", text: files[path] } : files[path];
  };
  return { roots: ["/home/ada/shop"], paths: Object.keys(files), read, reads, ...extras };
}

export async function checkOne(source, path, lines, quote = "") {
  const [checked] = await verifyCitations(source, [{ path, lines, quote }]);
  return checked;
}
