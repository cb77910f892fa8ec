import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { main } from "../test/support/main.js";

const child = join(import.meta.dirname, "support/report-work.js");

function demoVerdict() {
  const home = mkdtempSync(join(tmpdir(), "tribunal-bench-"));
  const env = { PATH: process.env.PATH, HOME: home, TRIBUNAL_HOME: home };
  try {
    return execFileSync(process.execPath, [main, "demo", "--json"], { env, stdio: "pipe" });
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}

export default async function benchReport() {
  const input = demoVerdict();
  // The best of three processes, each of which renders once, as the command does.
  const measure = (format, size) => {
    const once = () => execFileSync(process.execPath, [child, format, String(size)], { input });
    return Math.min(...Array.from({ length: 3 }, () => Number(once())));
  };
  return ["html", "terminal", "markdown", "sarif"].map((format) => ({
    work: `a report of 500 claims as ${format}, against one of 50`,
    value: measure(format, 500) / measure(format, 50),
    unit: "times",
    most: 10,
  }));
}
