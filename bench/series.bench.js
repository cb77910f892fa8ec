import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readChange } from "../dist/evidence/change/read-change.js";

const MB = 1024 * 1024;
const LINES = 100;

export default async function benchSeries() {
  const project = mkdtempSync(join(tmpdir(), "tribunal-bench-"));
  const best = async (bytes) => {
    const change = { kind: "patch", ...seriesOf(bytes) };
    const times = [];
    for (let trial = 0; trial < 3; trial++) {
      const start = performance.now();
      const { files } = await readChange(project, change);
      times.push(performance.now() - start);
      if (files.length !== change.files) throw new Error("The series was not read whole.");
    }
    return Math.min(...times);
  };
  try {
    const work = "reading a patch series of 5 MB, against one of 0.5 MB";
    return [{ work, value: (await best(5 * MB)) / (await best(MB / 2)), unit: "times", most: 12 }];
  } finally {
    rmSync(project, { recursive: true, force: true });
  }
}

/** Pairs of commits: one adds a file, and the next renames it and rewrites half of its lines. */
function seriesOf(bytes) {
  const mail = (diff) =>
    `From ${"0".repeat(40)} Mon Sep 17 00:00:00 2001\nSubject: Work\n\n${diff}`;
  let text = "";
  let files = 0;
  for (; text.length < bytes; files++) {
    const [draft, name] = [`src/draft-${files}.js`, `src/file-${files}.js`];
    const lines = (sign, word, from = 0, to = LINES) =>
      Array.from(
        { length: to - from },
        (_, n) => `${sign}export const ${word}${files}_${from + n} = 1;\n`,
      ).join("");
    text += mail(`diff --git a/${draft} b/${draft}
new file mode 100644
--- /dev/null
+++ b/${draft}
@@ -0,0 +1,${LINES} @@
${lines("+", "old")}`);
    text += mail(`diff --git a/${draft} b/${name}
rename from ${draft}
rename to ${name}
--- a/${draft}
+++ b/${name}
@@ -1,${LINES} +1,${LINES} @@
${lines("-", "old", 0, LINES / 2)}${lines("+", "new", 0, LINES / 2)}${lines(" ", "old", LINES / 2)}`);
  }
  return { text, files };
}
