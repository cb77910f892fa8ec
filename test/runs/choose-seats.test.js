import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { debate, panel } from "../../dist/index.js";
import { mockApi } from "../support/mock-api.js";
import { scratch } from "../support/scratch.js";
import { isolated } from "../support/seats.js";

test.each([
  [undefined, ["codex", "claude", "gemini"]],
  ["codex", ["claude", "gemini", "codex"]],
])("with the judge %s, two of three installed CLIs argue", async (judge, names) => {
  const env = isolated();
  for (const name of names) writeFileSync(join(env.PATH, name), "", { mode: 0o755 });
  const plan = await debate({ question: "Why?", cwd: scratch(), env, judge, dryRun: true });
  expect(plan.seats.map(({ name }) => name)).toEqual(names);
});

test("a seat whose smoke test meets a passing fault is tried again, and one that fails is named", async () => {
  let snapshots;
  const api = await mockApi(({ dialect, text }) => {
    snapshots = readdirSync(join(env.TRIBUNAL_HOME, "snapshots"));
    const [, a, b] = /What is (\d+) \+ (\d+)/.exec(text);
    const isFirst = api.requests.filter((request) => request.dialect === dialect).length === 1;
    if (dialect === "gemini") return { fault: "401" };
    if (isFirst) return { fault: "429", headers: { "retry-after": "0" } };
    return { text: JSON.stringify({ sum: Number(a) + Number(b) }) };
  });
  onTestFinished(api.close);
  const env = {
    ...isolated(),
    ...{ OPENAI_API_KEY: "dummy", ANTHROPIC_API_KEY: "dummy", GEMINI_API_KEY: "dummy" },
    ...{ OPENAI_BASE_URL: api.url, ANTHROPIC_BASE_URL: api.url, GOOGLE_GEMINI_BASE_URL: api.url },
  };
  let notice;
  const confirm = (given) => {
    notice = given;
    return false;
  };
  const declined = panel({ question: "Why?", cwd: scratch(), env, useApiKeys: true, confirm });
  await expect(declined).rejects.toThrow("Declined");
  expect(snapshots, "the snapshot is taken while they are tested").toHaveLength(1);
  expect(notice.seats.map(({ family }) => family)).toEqual(["openai", "anthropic"]);
  expect(notice.notes).toEqual([expect.stringMatching(/^google.* left out \(auth\)/)]);
});
