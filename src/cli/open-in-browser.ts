import { spawn } from "node:child_process";
import { once } from "node:events";

const openers: Partial<Record<NodeJS.Platform, string>> = { darwin: "open", win32: "explorer.exe" };

/** Whether a browser could be started. It is left running when Tribunal ends. */
export async function openInBrowser(file: string): Promise<boolean> {
  const opener = process.env.BROWSER || (openers[process.platform] ?? "xdg-open");
  const child = spawn(opener, [file], { detached: true, stdio: "ignore" });
  child.unref();
  return once(child, "spawn").then(
    () => true,
    () => false,
  );
}
