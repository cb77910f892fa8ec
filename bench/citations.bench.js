import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { writeProject } from "./support/citation-project.js";

const child = join(import.meta.dirname, "support/citation-work.js");

/** The best time and the worst memory of three processes. */
function measure(work, size, project) {
  const runs = Array.from({ length: 3 }, () =>
    JSON.parse(execFileSync(process.execPath, [child, work, String(size), project])),
  );
  return {
    ms: Math.min(...runs.map(({ ms }) => ms)),
    megabytes: Math.max(...runs.map(({ megabytes }) => megabytes)),
  };
}

export default async function benchCitations() {
  const project = mkdtempSync(join(tmpdir(), "tribunal-bench-"));

  // Ten times the input would take a hundred times as long, if the work were quadratic.
  const scaling = (title, work, size, most) => {
    const [small, large] = [size / 10, size].map((each) => measure(work, each, project));
    return [
      { work: `${title}, against a tenth`, value: large.ms / small.ms, unit: "times", most },
      { work: `${title}, peak memory`, value: large.megabytes, unit: "MB", most: 200 },
    ];
  };

  try {
    writeProject(project);
    return [
      ...scaling("verifying 20,000 citations", "list", 20_000, 10),
      ...scaling("a text with 10,000 citations into 20,000 files", "text", 10_000, 10),
      ...scaling("finding and matching on one 5 MB line", "line", 5_000_000, 12),
      ...scaling("finding and matching on 1,000,000 brackets", "brackets", 1_000_000, 12),
    ];
  } finally {
    rmSync(project, { recursive: true, force: true });
  }
}
