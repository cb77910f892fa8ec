import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** A file that Tribunal ships. The source, the library and the bundle all lie two folders deep. */
export function shipped(path: string): string {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}

export function ownVersion(): string {
  return JSON.parse(readFileSync(shipped("package.json"), "utf8")).version;
}
