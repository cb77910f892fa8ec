import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { agreeing, cart, claim, clerk, differing, position } from "../support/panel.js";
import { finding, findings } from "../support/review.js";
import { commit, git, writeFiles } from "../support/scratch.js";
import { API_SEAT, hearing } from "./support/hearing.js";
import { allClis, installed } from "./support/install.js";
import { seatFlags } from "./support/machine.js";

const QUESTION = "Should we drop the fee?";

beforeAll(() => Promise.all(allClis.map(installed)));

describe.each(allClis)("%s, beside an API seat", (cli) => {
  const flags = [...seatFlags(cli), "--seat", API_SEAT, "--clerk", API_SEAT, "--no-smoke-test"];

  test("gets a 400 KB brief whole, and no file for an at sign", async (context) => {
    const rival = { ...differing.ash };
    const { tribunal, root, requestsOf } = await hearing(context, {
      scripts: { ollama: rival, [cli]: differing.elm },
      files: { ...cart, "notes.txt": "text from a file" },
    });
    const mentions = `see @notes.txt and @${root}/outside.txt`;
    rival.position = position("yes", claim(`The fee is fair: ${mentions}`));
    const lines = Array.from(
      { length: 10_500 },
      (_, n) => `Line ${n} of a brief that is very long.`,
    );
    const long = `${lines.join("\n")}\nThe end: naïve “quotes” stay.`;
    writeFiles(root, {
      "outside.txt": "text from a file",
      "brief.md": `# Question\n\n${QUESTION}\n\n# Context\n\n${long}\nAlso ${mentions}\n`,
    });

    const { json } = await tribunal("panel", "--brief", join(root, "brief.md"), ...flags, "--json");

    expect(json).toMatchObject({ state: "finished", outcome: "human-call", calls: 5 });
    expect(Buffer.byteLength(long)).toBeGreaterThan(400_000);
    const requests = requestsOf(cli);
    expect(requests.map(({ step }) => step)).toEqual(["position", "cross-examination"]);
    expect(requests[1].text.includes("The fee is fair: see \\u0040notes.txt")).toBe(true);
    for (const { text } of requests) {
      expect(text.includes(long)).toBe(true);
      expect(text.includes("text from a file")).toBe(false);
    }
  });
});

describe("a new user", () => {
  const both = { ...agreeing.elm, clerk: agreeing.ash.clerk };

  /** Codex and Claude Code are logged in, and keep their default models. */
  async function newUser(context, others = {}) {
    const scripts = { codex: agreeing.ash, claude: both, ...others };
    const user = await hearing(context, { scripts, files: cart });
    const login = { auth_mode: "apikey", OPENAI_API_KEY: "dummy-login" };
    writeFiles(user.home, { ".codex/auth.json": JSON.stringify(login) });
    return user;
  }

  test("names two CLIs, and gets a verdict after the smoke test", async (context) => {
    const { tribunal, requests, requestsOf, survivors } = await newUser(context);

    const seats = ["--seat", "codex", "--seat", "claude"];
    const { code, stdout, stderr } = await tribunal("panel", QUESTION, ...seats);

    expect(code, stderr).toBe(0);
    expect(stdout).toMatch(/A1 +agreed +src\/cart\.js:4/);
    expect(stderr).toContain("CODEX_API_KEY withheld");
    const steps = [...Array(4).fill("smoke-test"), "position", "position", "clerk"];
    expect(requests.map(({ step }) => step)).toEqual(steps);
    expect(requestsOf("codex")[0].key).toBe("dummy-login");
    expect(await survivors()).toEqual([]);
  });

  test("reviews a branch, and gets a proved regression with a tested fix", async (context) => {
    const script = 'console.log((await import("./src/cart.js")).total([{ price: 60, count: 1 }]))';
    const edits = [{ path: "src/cart.js", find: "< 100", replace: "< 50" }];
    const fee = finding("Carts of 60 now pay a fee.", 4, {
      check: { language: "node", script, expect: "65", otherwise: "60" },
      fix: { summary: "keep the limit at 50.", edits },
    });
    const reviewer = {
      review: findings(fee),
      clerk: clerk({ same: [["=Carts of 60", "=The fee"]] }),
    };
    const { tribunal, project } = await newUser(context, {
      codex: reviewer,
      claude: { ...reviewer, review: findings({ ...fee, claim: "The fee reaches more carts." }) },
    });
    git(project, "init", "--initial-branch=main");
    const before = cart["src/cart.js"].replace("100", "50");
    commit(project, { "src/cart.js": before });
    git(project, "switch", "--create", "work");
    commit(project, cart);

    const seats = ["--seat", "codex", "--seat", "claude"];
    const { stdout, stderr } = await tribunal("review", "--base", "main", ...seats, "--run-checks");

    expect(stdout, stderr).toMatch(/^Don't merge: 1 regression, proved by running it\./);
    expect(stdout).toContain("Printed 60 before this change, and 65 after it.");
    expect(stdout).toContain("Fix (tested): keep the limit at 50.");
  });

  test("names none, and is told which CLI was left out and why", async (context) => {
    const { tribunal, requestsOf } = await newUser(context, { grok: {} });

    const { json, stderr } = await tribunal("panel", QUESTION, "--json");

    expect(json).toMatchObject({ state: "finished", outcome: "dont" });
    expect(json.claims[0].seats.toSorted()).toEqual(["claude", "codex"]);
    expect(stderr).toMatch(/grok was left out \(auth\)/);
    expect(requestsOf("codex", "smoke-test")).toHaveLength(2);
  });
});
