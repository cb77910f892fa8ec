import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { user } from "../support/cli.js";
import { cart, claim, clerk, invented, minor, other, position, real } from "../support/panel.js";
import { repository, scratch, writeFiles } from "../support/scratch.js";

const review = `## The fee is hidden

In \`cart.js:2\`:

\`\`\`js
if (sum < 100) return sum + 5;
\`\`\`

Suggested fix:

\`\`\`js
return sum;
\`\`\`

- \`src/tax.js:1\` reads \`export const rate = 0.25;\`, and line 2 uses it.
`;

const places = ({ citations }) => citations.map((c) => `${c.path}:${c.lines} ${c.status}`);

test("a review is shown with the real lines, and a failed citation exits with 1", async () => {
  const { run } = user({ cwd: scratch({ ...cart, "review.md": review }) });
  const { code, stdout } = await run(["verify", "review.md"]);

  expect(code).toBe(1);
  expect(stdout).toMatch(/✓ src\/cart.js:4 .*\n {2}4 │ if \(sum < 100\) return sum \+ 5;/);
  expect(stdout).toMatch(
    /✗ src\/tax.js:1 .*Line 1.+rate = 0.25;\n {2}1 │ export const rate = 0.2;/s,
  );
  expect(stdout).toMatch(/\n3 citations: 1 passed, 1 unverified, 1 failed.\n$/);
  expect(stdout.split("\n").filter((line) => line.length > 80)).toEqual([]);
});

test("a JSON list on stdin is answered in its order, for the project named by --cwd", async () => {
  const input = `\uFEFF${JSON.stringify([other, { path: "cart.js", lines: 2 }, real])}\r\n`;
  const { code, json } = await user().run(["verify", "-", "--json", "--cwd", scratch(cart)], {
    input,
  });

  expect(code).toBe(0);
  expect(places(json)).toEqual([
    "src/tax.js:1 exact",
    "src/cart.js:2 unquoted",
    "src/cart.js:4 exact",
  ]);
});

test("--at checks against a commit, whatever was edited since", async () => {
  const { run, cwd } = user({ cwd: repository(cart) });
  writeFiles(cwd, { "src/cart.js": "", "list.json": JSON.stringify([real]) });

  expect((await run(["verify", "list.json"])).code).toBe(1);
  expect((await run(["verify", "list.json", "--at", "HEAD"])).code).toBe(0);
});

test("a text that proves nothing says so first, and --strict wants every citation to pass", async () => {
  const { run } = user({ cwd: scratch(cart) });
  const verify = (input, ...flags) => run(["verify", "-", ...flags], { input });
  const unchecked = { stdout: expect.stringMatching(/^Nothing was checked/) };

  expect(await verify("See src/cart.js:4.")).toMatchObject({ code: 0, ...unchecked });
  expect(await verify("Looks good to me.", "--strict")).toMatchObject({ code: 1, ...unchecked });
  expect((await verify(JSON.stringify([real, { ...real, quote: "" }]), "--strict")).code).toBe(1);
  expect((await verify(JSON.stringify([real]), "--strict")).code).toBe(0);
});

test("escapes in a quote or a file do not reach the terminal", async () => {
  const { run } = user({ cwd: scratch({ "a.js": "clear(\u001b[2J);" }) });
  const input = JSON.stringify([{ path: "a.js", lines: 1, quote: "title(\u001b]0;x);" }]);
  const { stdout } = await run(["verify", "-"], { input });

  expect(stdout).toContain("clear(");
  expect(stdout).not.toContain("\u001b");
});

test.each([
  [["nowhere.md"], "", /nowhere.md does not exist/],
  [["20260101"], "", /no run "20260101"/],
  [["-"], " \n", /empty/],
  [["-"], '[{"path": "a.js"', /not valid/],
  [["-", "--at", "nowhere"], "a.js:1", /no commit "nowhere"/],
  [["-", "--cwd", "nowhere"], "a.js:1", /not a folder/],
])("verify %j with the input %j exits with 2, and names the cause", async (args, input, cause) => {
  const { code, json } = await user().run(["verify", ...args, "--json"], { input });
  expect({ code, message: json.error.message }).toEqual({
    code: 2,
    message: expect.stringMatching(cause),
  });
});

test("an old verdict says which of its claims rest on what changed", async () => {
  const brief = { path: "_tribunal/brief.md", lines: "1", quote: "Drop the fee?" };
  const scripts = {
    ash: {
      position: position(
        "no",
        claim("A fee is due."),
        minor("Coupons apply.", { citations: [invented] }),
      ),
      clerk: clerk(),
    },
    elm: {
      position: position(
        "no",
        claim("Tax is due.", { citations: [other] }),
        minor("We were asked.", { citations: [brief] }),
      ),
      clerk: clerk(),
    },
  };
  const { run, seat, cwd, folderOf } = user({ cwd: scratch(cart), scripts });
  const { json: verdict } = await run(["panel", "Drop the fee?", ...seat(), "--json"]);
  expect((await run(["verify", verdict.run])).code).toBe(0);

  writeFiles(cwd, { "src/cart.js": `// Totals.\n${cart["src/cart.js"]}` });
  rmSync(join(cwd, "src/tax.js"));
  const { code, json } = await run(["verify", verdict.run, "--json"]);

  expect(code).toBe(1);
  expect(
    Object.fromEntries(json.claims.map((c) => [c.claim, [c.evidence, c.citations[0].status]])),
  ).toEqual({
    "A fee is due.": ["holds", "moved"],
    "Tax is due.": ["changed", "missing"],
    "We were asked.": ["unknown", "unreadable"],
  });

  const { stdout } = await run(["verify", join(folderOf(verdict.run), "verdict.json")]);
  expect(stdout).toMatch(/Claims that rest on what changed\n\w+ +Tax is due./);
  expect(stdout).toMatch(/src\/tax.js:1 .*changed since the review/);
});

test("from a subfolder, a path may start there or at the repository's root", async () => {
  const root = repository({ "src/a.js": "const a = 1;\n", "lib/b.js": "const b = 2;\n" });
  const input = JSON.stringify([
    { path: "a.js", lines: "1", quote: "const a = 1;" },
    { path: "lib/b.js", lines: "1", quote: "const b = 2;" },
    { path: "lib/c.js", lines: "1", quote: "const c = 3;" },
  ]);
  const { json } = await user({ cwd: `${root}/src` }).run(["verify", "-", "--json"], { input });
  expect(json.citations.map(({ status }) => status)).toEqual(["exact", "exact", "missing"]);
});
