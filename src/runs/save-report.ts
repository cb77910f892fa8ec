import { join } from "node:path";
import { findRun, saveFile, storeFolder } from "../hearing/store.ts";
import type { Verdict } from "../protocols/catalog.ts";
import { render } from "./render.ts";

const NAME = "report.html";

/** Writes the HTML report into the run's folder, which only the user can read. Gives its path. */
export async function saveReport(verdict: Verdict, env: NodeJS.ProcessEnv): Promise<string> {
  const { folder } = findRun(storeFolder(env), verdict.run);
  saveFile(folder, NAME, await render(verdict, "html"));
  return join(folder, NAME);
}
