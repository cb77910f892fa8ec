import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { user } from "../support/cli.js";
import { cart } from "../support/panel.js";
import { changedCart, findings, reviewing } from "../support/review.js";
import { repository, writeFiles } from "../support/scratch.js";

describe("the command", () => {
  test("gates on a confirmed serious finding", async () => {
    const { run, seat } = user({ cwd: changedCart(), scripts: reviewing });
    const { code, stdout } = await run(["review", ...seat(), "--fail-on", "dont"]);
    expect(stdout).toMatch(/^Don't merge: 1 serious defect\.\n/);
    expect(code).toBe(1);
  });

  test("reviews the whole repository from a subfolder, unless --cwd narrows it", async () => {
    const root = changedCart();
    writeFiles(root, { "top.js": "" });
    const scripts = { ash: { review: findings() }, elm: { review: findings() } };
    const { run, seat } = user({ cwd: join(root, "src"), scripts });
    const pathsOf = async (...flags) =>
      (await run(["review", ...seat(), "--json", ...flags])).json.change.files.map((f) => f.path);
    expect(await pathsOf("--file", "tax.js")).toEqual(["src/cart.js", "top.js"]);
    expect(await pathsOf("--cwd", ".")).toEqual(["cart.js"]);
  });

  test("says that an empty diff has nothing to review, and calls nobody", async () => {
    const { run, seat, calls } = user({ cwd: repository(cart), scripts: reviewing });
    const { code, stderr } = await run(["review", ...seat()]);
    expect(stderr).toMatch(
      /^Nothing to review: there are no uncommitted changes.\n.*--commit HEAD/,
    );
    expect([code, calls("ash")]).toEqual([2, []]);
  });
});
