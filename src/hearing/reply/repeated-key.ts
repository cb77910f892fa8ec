import { isString, scanObject } from "./scan-object.ts";

/** A key that one object gives twice. A parser keeps the last, so `[]` could hide the findings. */
export function repeatedKey(object: string): string | undefined {
  const open: Set<string>[] = [];
  let previous = "";
  let repeated: string | undefined;
  scanObject(object, 0, (token) => {
    if (token === "{") open.push(new Set());
    if (token === "}") open.pop();
    if (token === ":") {
      const key = isString(previous) ? previous.slice(1, -1) : previous;
      if (open.at(-1)?.has(key)) repeated ??= key;
      open.at(-1)?.add(key);
    }
    previous = token;
  });
  return repeated;
}
