import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { user } from "../support/cli.js";
import { BOT, rateLimited } from "../support/mock-github.js";
import { clerk } from "../support/panel.js";
import { at, having, openPull, quoting, shop } from "../support/pull-request.js";
import { needsSandbox } from "../support/sandbox.js";
import { git, writeFiles } from "../support/scratch.js";
import { commit } from "../support/story.js";

const TOKEN = "token-of-a-maintainer";
const broken = { fee: "sum > 100", tax: "sum * 2" };
const fee = at(1, "sum > 100", "Large carts pay the delivery fee.");
const tax = at(14, "sum * 2", "The tax is ten times too high.");

/** A maintainer with the pull request checked out, whose first seat finds what `review` is given. */
async function maintainer(options, change = shop(broken)) {
  const { cwd, hub, push } = await openPull(change, options);
  const scripts = { ash: {}, elm: { review: having(), clerk: clerk() } };
  const me = user({ cwd, scripts, env: { ...hub.env, GITHUB_TOKEN: TOKEN } });
  async function review(found, flags = ["--pr", "7"]) {
    me.script("ash", { review: having(...found), clerk: clerk() });
    const done = await me.run(["review", ...flags, ...me.seat(), "--json"]);
    expect(done.code, done.stderr).toBe(0);
    return done.json;
  }
  const post = (...flags) => me.run(["post", "--pr", "7", ...flags]);
  return { me, hub, push, review, post };
}

const summaries = (hub) => hub.reviews.filter(({ body }) => body.includes("### Tribunal"));
const shown = ({ body }) => body.replace(/^<!--.*-->\n\n/, "");

test("three pushes leave one summary and one comment for each finding", async () => {
  const { hub, push, review, post } = await maintainer({ pageSize: 1 });
  await review([fee, tax]);
  expect(hub.writes()).toEqual([]);
  expect((await post()).stdout).toMatch(/^Posted on #7: the summary and 2 new comments\./);
  expect(hub.reviews).toHaveLength(1);

  // The fee is mended, a line shifts the rest, and the tax is told in other words.
  push({
    "src/shop.js": `// Prices\n${shop({ tax: "sum * 2", rebate: "sum + 1" })["src/shop.js"]}`,
  });
  const rebate = at(28, "sum + 1", "The rebate raises the price.");
  await review([rebate, at(15, "sum * 2", "Customers owe 200%.")]);
  await post();
  expect(summaries(hub)[0].body).toContain("2 open and 1 seemingly fixed");

  push({ "README.md": "A shop.\n" });
  await review([rebate]);
  await post();
  const writes = hub.writes().length;
  expect((await post()).stdout).toContain("no new comment");

  expect(hub.writes()).toHaveLength(writes);
  expect(hub.threads().map(shown)).toEqual([
    expect.stringMatching(/^\*\*Looks fixed in \w{7}\.\*\*.*delivery fee/s),
    expect.stringContaining("Customers owe 200%."),
    expect.stringContaining("The rebate raises the price."),
  ]);
  expect(summaries(hub)).toHaveLength(1);
  expect(summaries(hub)[0].body).toContain(hub.head.slice(0, 7));
  expect(summaries(hub)[0].body).toContain("the code is unchanged: 1 earlier comment");
  expect(hub.violations).toEqual([]);
});

test("a proved finding carries its script folded, and its tested fix as a suggestion", async (context) => {
  needsSandbox(context);
  const { me, hub, review, post } = await maintainer();
  const script = 'import("./src/shop.js").then(({ tax }) => console.log(tax(10)))';
  const check = { language: "node", script, expect: "20", otherwise: "2" };
  const edits = [{ path: "src/shop.js", find: "sum * 2", replace: "sum * 0.2" }];
  await review(
    [{ ...tax, check, fix: { summary: "Use 0.2.", edits } }],
    ["--pr", "7", "--run-checks"],
  );

  const dry = await post("--dry-run");
  expect(hub.writes()).toEqual([]);
  await post();
  const [comment] = hub.threads();
  expect(comment).toMatchObject({ path: "src/shop.js", line: 14, side: "RIGHT" });
  expect(dry.stdout).toContain(`── Comment on src/shop.js:14\n\n${shown(comment)}`);
  const [open, proof] = shown(comment).split("<details>");
  expect(open).toContain("Printed 2 before this change, and 20 after it.");
  expect(open).toContain("```suggestion\nexport const tax = (sum) => sum * 0.2;\n```");
  expect(proof).toContain(script);

  const { json } = await me.run(["show", "--format", "rdjson"]);
  const range = { start: { line: 14 }, end: { line: 14 } };
  expect(json.diagnostics).toMatchObject([
    {
      location: { path: "src/shop.js", range },
      suggestions: [{ range, text: "export const tax = (sum) => sum * 0.2;" }],
    },
  ]);
});

test("a removed line takes the left side, and a line outside the hunks goes in the summary", async () => {
  const { hub, review, post } = await maintainer();
  const across = at("16-21", "export const b1 = 1;", "These are unused.");
  await review([
    at(1, "sum < 100", "The old rule is lost."),
    across,
    at(27, "sum - 1", "A rebate of 1."),
  ]);
  await post();
  expect(hub.threads()).toMatchObject([
    { side: "LEFT", line: 1 },
    { side: "RIGHT", start_line: 16, line: 17 },
  ]);
  expect(summaries(hub)[0].body).toContain("at `src/shop.js:27`: A rebate of 1.");
});

test("anchors that GitHub refuses lose no finding", async () => {
  const { hub, review, post } = await maintainer();
  await review([fee, tax]);
  hub.intercept = ({ body }, act) => {
    if (body?.comments?.length) body.comments[0].line = 999;
    return act();
  };
  expect((await post()).stdout).toContain("the summary (with 2 findings)");
  expect(hub.reviews.map(shown)).toEqual([expect.stringMatching(/delivery fee.*ten times/s)]);
});

test("a kill at any write, and a second try, leave no duplicate", async () => {
  const { me, hub, push, review, post } = await maintainer();
  async function postUntilKilled() {
    const { child, done } = me.start(["post", "--pr", "7"]);
    hub.intercept = async ({ route }, act) => {
      const answer = act();
      if (!route.startsWith("GET")) await (child.kill("SIGKILL") && done);
      return answer;
    };
    return (await done).code === null;
  }

  await review([fee, tax]);
  expect(await postUntilKilled()).toBe(true);
  push(shop({ tax: "sum * 2", rebate: "sum + 1" }));
  await review([tax, at(27, "sum + 1", "The rebate raises the price.")]);
  let kills = 0;
  while (kills < 9 && (await postUntilKilled())) kills += 1;

  expect(kills).toBe(3);
  expect((await post()).code).toBe(0);
  expect(hub.threads()).toHaveLength(3);
  expect(hub.reviews).toHaveLength(2);
  expect(summaries(hub).map(shown)).toEqual([expect.stringContaining("1 seemingly fixed")]);
});

test("a rate limit is waited out, and a review that timed out is not sent again", async () => {
  const { hub, review, post } = await maintainer();
  await review([fee]);
  const times = [];
  hub.intercept = ({ route }, act) => {
    if (!route.startsWith("POST")) return act();
    times.push(Date.now());
    if (times.length < 3) return rateLimited(1, times.length === 1 ? 403 : 429);
    act();
    return { status: 502, data: { message: "Server Error" } };
  };
  expect((await post()).code).toBe(0);
  expect(times).toHaveLength(3);
  expect(times[1] - times[0]).toBeGreaterThan(900);
  expect([hub.reviews.length, hub.threads().length]).toEqual([1, 1]);

  hub.intercept = () => rateLimited(1800);
  expect(await post()).toMatchObject({ code: 2, stderr: expect.stringContaining("in 30 min") });
});

test("with no run named, only this project's review is posted, less what was dismissed", async () => {
  const { me, hub, review, post } = await maintainer();
  const { run, claims } = await review([fee, tax]);
  const elsewhere = await user({ env: me.env }).run(["post"]);
  expect(elsewhere).toMatchObject({ code: 2, stderr: expect.stringContaining("no review yet") });

  const { id } = claims.find(({ claim }) => claim === fee.claim);
  await me.run(["dismiss", run, id, "--because", "We want that."]);
  await post();
  expect(hub.threads().map(shown)).toEqual([expect.stringContaining(tax.claim)]);
  expect(summaries(hub)[0].body).toContain("1 open and 1 dismissed");
});

test("a marker in another's comment is not trusted", async () => {
  const { me, hub, review, post } = await maintainer();
  await review([fee]);
  await post();
  const theirs = structuredClone([hub.reviews[0], hub.comments[0]]);

  me.env.GITHUB_TOKEN = "token-of-a-workflow";
  await post();
  await post();
  expect(hub.reviews.map(({ user }) => user.login)).toEqual(["maintainer", BOT]);
  expect(hub.threads()).toHaveLength(2);
  expect([hub.reviews[0], hub.comments[0]]).toEqual(theirs);
});

test("only a review of the head, as it was committed, is posted", async () => {
  const { me, hub, push, review, post } = await maintainer();
  const refusal = async (cause) => {
    expect(await post()).toMatchObject({ code: 2, stderr: expect.stringMatching(cause) });
    expect(hub.writes()).toEqual([]);
  };
  writeFiles(me.cwd, shop({ ...broken, rebate: "sum + 1" }));
  for (const flags of [[], ["--base", "main"]]) {
    await review([fee], flags);
    await refusal(/reviewed uncommitted work/);
  }

  const { change, record } = await review([fee]);
  expect(change.files[0].lines.added).toHaveLength(2);
  expect(record.notes.join()).toContain("Your uncommitted work is no part of the pull request");
  push({});
  await refusal(/but the head of pull request #7 is/);

  await review([fee], ["--base", "main"]);
  expect((await post()).code).toBe(0);

  git(me.cwd, "switch", "main");
  const elsewhere = await me.run(["review", "--pr", "#7", ...me.seat()]);
  expect(elsewhere).toMatchObject({ code: 2, stderr: expect.stringContaining("gh pr checkout 7") });
});

test("a review of the last commit alone does not clear the pull request", async () => {
  const { hub, push, review, post } = await maintainer();
  push(shop({ ...broken, rebate: "sum - 2" }));
  expect((await review([], ["--commit", "HEAD"])).outcome).toBe("ship");
  await post();
  expect(summaries(hub)[0].body).toMatch(/Your call\.\n\nOnly part of this pull request/);
  await review([], ["--base", "main"]);
  await post();
  expect(summaries(hub)[0].body).toContain("Tribunal: Nothing blocks");
});

test("after a rebase, --since compares with the pull request's own base branch", async () => {
  const { me, hub, review } = await maintainer();
  const pull = { base: { ref: "release", sha: hub.base }, head: { sha: hub.head }, title: "Fees" };
  hub.intercept = () => ({ data: pull });
  git(me.cwd, "branch", "release", "main");
  await review([fee]);
  git(me.cwd, "switch", "release");
  commit(me.cwd, { "other.js": "colleague();\n" });
  git(me.cwd, "rebase", "release", "feature");
  expect(await review([], ["--since", "last"])).toMatchObject({ calls: 0, target: "release" });
});

test("seats get the title and description, and nothing gets the token", async () => {
  const { me, hub, review, post } = await maintainer();
  hub.description = `Delivery is free from 100. ${TOKEN}`;
  // The base branch has moved on to a commit that this clone lacks.
  const { base } = hub;
  hub.base = "f".repeat(40);
  me.env.NPM_TOKEN = TOKEN;
  const { change } = await review([fee], ["--pr", "7", "--check", "env=env"]);

  expect(change.base).toBe(base);
  const [call] = me.calls("ash");
  expect(call.prompt).toMatch(/"title":"Raise the limit","description":"Delivery is free/);
  expect(JSON.stringify(call)).not.toContain(TOKEN);
  expect(me.journal()).toContain("NPM_TOKEN=");
  expect(me.journal()).not.toContain("GITHUB_TOKEN");
  expect(() => execFileSync("grep", ["-r", TOKEN, me.env.TRIBUNAL_HOME])).toThrow();

  hub.base = base;
  await review([{ ...fee, claim: `It leaks ${TOKEN}.` }]);
  await post();
  const [, marker] = /finding (\S+)/.exec(hub.comments[0].body);
  expect(hub.comments[0].body + atob(marker)).not.toContain(TOKEN);
});

test("the token comes from gh, and the repository from the remote, of a project in a subfolder", async () => {
  const moved = (files) => ({ "web/src/shop.js": files["src/shop.js"] });
  const { me, hub, review, post } = await maintainer({ start: moved(shop()) }, moved(shop(broken)));
  git(me.cwd, "remote", "add", "origin", "git@github.com:acme/shop.git");
  delete me.env.GITHUB_REPOSITORY;
  delete me.env.GITHUB_TOKEN;
  await review(
    [{ ...fee, citations: [quoting(1, "sum > 100")] }],
    ["--base", "main", "--cwd", "web"],
  );
  expect(await post()).toMatchObject({ code: 2, stderr: expect.stringContaining("gh auth login") });

  const gh = `#!/bin/sh\n[ "$1 $2" = "auth token" ] && echo ${TOKEN}\n`;
  writeFileSync(join(me.env.PATH, "gh"), gh, { mode: 0o755 });
  expect((await post()).code).toBe(0);
  expect(hub.threads()).toMatchObject([{ path: "web/src/shop.js", line: 1 }]);
});
