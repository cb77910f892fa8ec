import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { render } from "../../dist/index.js";
import { user } from "../support/cli.js";
import { clerk } from "../support/panel.js";
import { finding, findings } from "../support/review.js";
import { repository, writeFiles } from "../support/scratch.js";

const token = `ghp_${"wJ8kQ2mZ5".repeat(4)}`;
const cart = (fee) => `exports.fee = ${fee};\r\nexports.token = "${token}";\r\n`;

test("a proved finding is shown alone, and its patch mends the real file", async () => {
  const cwd = repository({ "cart.cjs": cart(5) });
  writeFiles(cwd, { "cart.cjs": cart(50) });
  const citations = [{ path: "cart.cjs", lines: "1", quote: "exports.fee = 50;" }];
  const script = 'console.log(require("./cart.cjs").fee)';
  const fee = finding("The fee is ten times too high.", 2, {
    citations,
    check: { language: "node", script, expect: "50", otherwise: "5" },
    fix: { summary: "Charge 5.", edits: [{ path: "cart.cjs", find: "= 50;", replace: "= 5;" }] },
  });
  const nit = finding("The number has no name.", 1, { citations });
  const scripts = {
    ash: { review: { ...findings(fee), citations }, clerk: clerk() },
    elm: { review: { ...findings(nit), citations } },
  };
  const { run, seat } = user({ cwd, scripts });
  const checks = ["--check", "lint=exit 0", "--check", "tests=exit 3"];
  const flags = ["--run-checks", "--no-sandbox", "--json", ...checks];
  const { json: verdict, stdout } = await run(["review", ...seat(), ...flags]);
  const { id, proof, fix } = verdict.claims.find(({ claim }) => claim === fee.claim);
  const other = verdict.claims.find(({ claim }) => claim === nit.claim).id;
  const show = (...args) => run(["show", verdict.run, ...args]);

  expect(proof).toMatchObject({ result: "introduced", before: "5", after: "50" });
  expect(fix.tested).toBe(true);
  expect(stdout).not.toContain(token);

  for (const format of ["terminal", "markdown", "html", "sarif", "json"]) {
    const { stdout } = await show(id.toLowerCase(), "--format", format);
    expect([format, stdout.includes("ten times"), stdout.includes("no name")]).toEqual([
      format,
      true,
      false,
    ]);
    expect(await render(verdict, format)).toMatch(/lint.*tests.*exit status 3/s);
  }

  execFileSync("git", ["apply"], {
    cwd,
    input: (await show(id, "--format", "patch")).stdout,
    stdio: "pipe",
  });
  expect(readFileSync(join(cwd, "cart.cjs"), "utf8")).toBe(cart(5));

  for (const [args, words] of [
    [[other, "--format", "patch"], "No fix was proposed."],
    [["--format", "patch"], "the fix of one finding"],
    [["Z9"], `It has ${id}, ${other}.`],
  ]) {
    expect(await show(...args)).toMatchObject({
      code: 2,
      stdout: "",
      stderr: expect.stringContaining(words),
    });
  }
});
