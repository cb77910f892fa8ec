import { copyFile, mkdir, readFile, symlink, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { inspect, realPath } from "../../system/paths.ts";

/**
 * Shows the user's `files` in a call's own `home` while `use` runs. They are links, so that a login
 * that one call refreshes is fresh at once for the others, and for the user.
 */
export async function lend<Result>(
  files: Record<string, string>,
  home: string,
  use: () => Promise<Result>,
): Promise<Result> {
  const loans = [];
  for (const [name, path] of Object.entries(files)) {
    const origin = realPath(path);
    if (!origin || !inspect(origin)?.isFile()) continue;
    const place = join(home, name);
    await mkdir(dirname(place), { recursive: true });
    // Windows keeps links for administrators.
    await (process.platform === "win32" ? copyFile : symlink)(origin, place);
    loans.push({ origin, place, lent: await readFile(origin) });
  }

  try {
    return await use();
  } finally {
    // A CLI that saves by renaming has put a file where the link was.
    for (const { origin, place, lent } of loans) {
      const saved = inspect(place)?.isFile() ? await readFile(place) : lent;
      if (!saved.equals(lent)) await writeFile(origin, saved, { mode: 0o600 });
    }
  }
}
