import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runStep } from "../support/action.js";
import { user } from "../support/cli.js";
import { clerk, concede, keep } from "../support/panel.js";
import { at, having, openPull, shop } from "../support/pull-request.js";
import { answers } from "../support/review.js";
import { needsSandbox } from "../support/sandbox.js";
import { git, scratch } from "../support/scratch.js";

const broken = { fee: "sum > 100", tax: "sum * 2" };
const script = 'import("./src/shop.js").then(({ fee }) => console.log(fee(200)))';
const fee = at(1, "sum > 100", "Large carts pay the delivery fee.", {
  check: { language: "node", script, expect: "5", otherwise: "0" },
});
const tax = at(14, "sum * 2", "The tax is ten times too high.", { severity: 5 });
const rebate = at(27, "sum + 1", "The rebate raises the price.");

/** A repository whose workflow runs the Action. Each job has a fresh store, and shares the cache. */
async function workflow(settings = { comment: "true" }) {
  const { cwd, hub, push } = await openPull(shop(broken), { pageSize: 2 });
  const env = { ...hub.env, OPENAI_API_KEY: "a-secret-of-the-repository" };
  const me = { ...user({ cwd, scripts: { ash: {}, elm: {} }, env }), cache: scratch() };

  async function job(found, given = {}) {
    const examining = (move) => ({ clerk: clerk(), "cross-examination": answers(move("The tax")) });
    me.script("ash", { review: having(...found), ...examining(keep) });
    me.script("elm", { review: having(), ...examining(concede) });
    const pull_request = { number: 7, head: { sha: hub.head }, base: { ref: "main" } };
    const event = join(scratch({ event: JSON.stringify({ pull_request }) }), "event");
    const inputs = { seats: "ash elm", config: me.config, ...settings, ...given };
    const before = me.calls("ash").length;
    const step = await runStep(me, inputs, { GITHUB_EVENT_PATH: event });
    const { record } = step.outputs;
    const verdict = record && JSON.parse(readFileSync(join(record, "verdict.json"), "utf8"));
    return { ...step, verdict, calls: me.calls("ash").length - before };
  }
  return { me, hub, push, job };
}

const histories = ({ verdict }) =>
  verdict.claims.map((one) => `${one.place?.lines} ${one.history}`).sort();
const threadOn = (hub, words) => hub.threads().find(({ body }) => body.includes(words));

test("three pushes review what is new, mark what is fixed, and honour a writer's dismissal", async (context) => {
  needsSandbox(context);
  const { me, hub, push, job } = await workflow({ comment: "true", "run-checks": "true" });
  expect(await job([fee, tax])).toMatchObject({ code: 1, outputs: { outcome: "dont" } });
  expect(JSON.stringify(me.calls("ash"))).not.toContain("token-of-a-workflow");

  hub.reply(threadOn(hub, "The tax"), "stranger", "/tribunal dismiss I know better.");
  hub.reply(threadOn(hub, "The tax"), "maintainer", "/tribunal dismiss");
  push(shop({ tax: "sum * 2", rebate: "sum + 1" }), "--amend");
  const second = await job([rebate]);
  expect(second).toMatchObject({ code: 1, verdict: { since: { reviewed: "changes" } } });
  expect(histories(second)).toEqual(["1 fixed", "14 open", "27 new"]);
  expect(second.commands.filter((line) => line.startsWith("::notice"))).toEqual([
    expect.stringContaining("no write access"),
    expect.stringContaining("dismiss REASON"),
  ]);
  expect(threadOn(hub, "delivery fee")).toMatchObject({
    body: expect.stringContaining(`**Fixed in ${hub.head.slice(0, 7)}.**`),
    isResolved: true,
  });

  hub.mayResolve = false;
  hub.reply(threadOn(hub, "The tax"), "maintainer", "/tribunal dismiss It is the law, @octocat.");
  expect(await job([])).toMatchObject({ code: 0, calls: 0, outputs: { outcome: "ship" } });
  expect(threadOn(hub, "The tax").body).toMatch(/\*\*Dismissed\.\*\*.*It is the law, @\u200b/);

  // The dismissal lapses with its line, and the old reply does not renew it.
  push(shop({ tax: "sum * 3", rebate: "sum + 1" }));
  const third = await job([{ ...at(14, "sum * 3", tax.claim), severity: 5 }]);
  expect(third.code).toBe(1);
  expect(await job([])).toMatchObject({ code: 1, calls: 0 });

  expect(hub.threads()).toHaveLength(3);
  expect(threadOn(hub, "The tax").body).not.toContain("Dismissed");
  expect(hub.reviews.filter(({ body }) => body.includes("### Tribunal"))).toHaveLength(1);
  expect(hub.violations).toEqual([]);
});

test("a comment dismisses by id, and a reply outlives a lost record", async () => {
  const { me, hub, job } = await workflow();
  const { verdict } = await job([fee, tax]);
  const { id } = verdict.claims.find(({ claim }) => claim === fee.claim);
  hub.say("maintainer", `/tribunal dismiss ${id.toLowerCase()}: We want that.`);
  hub.reply(threadOn(hub, "The tax"), "maintainer", "/tribunal dismiss\r\nIt is the law.");
  expect(histories(await job([]))).toEqual(["1 dismissed", "14 dismissed"]);

  // Ids start anew, so the one in the comment could now be another finding's.
  for (const file of readdirSync(me.cache)) rmSync(join(me.cache, file));
  expect(histories(await job([tax, fee]))).toEqual(["1 open", "14 dismissed"]);
});

test("a lost record clears no serious finding, and a reply still can", async () => {
  const { me, hub, job } = await workflow();
  await job([tax]);
  for (const file of readdirSync(me.cache)) rmSync(join(me.cache, file));
  expect(await job([])).toMatchObject({ code: 1, outputs: { outcome: "human-call" } });
  expect(hub.reviews[0].body).toContain("Tribunal: Your call.");

  hub.reply(threadOn(hub, "The tax"), "maintainer", "/tribunal dismiss It is the law.");
  expect(await job([])).toMatchObject({ code: 0, outputs: { outcome: "ship" }, commands: [] });
  expect(threadOn(hub, "The tax").body).toContain("**Dismissed.** It is the law.");
});

test("a record counts only if this job's secret and settings sealed it", async () => {
  const { me, hub, job } = await workflow({});
  const isCarried = async (given) => (await job([], given)).verdict.parent !== null;
  await job([]);
  const [name] = readdirSync(me.cache);
  expect(await isCarried({ "max-calls": "50" })).toBe(true);
  expect(await isCarried({ question: "Is the tax right?" })).toBe(false);

  // The author's own record, sealed with another secret, in the place of the real one.
  const forger = { cache: me.cache, key: me.env.OPENAI_API_KEY };
  [me.cache, me.env.OPENAI_API_KEY] = [scratch(), "a-guess"];
  await job([]);
  const forged = readFileSync(join(me.cache, readdirSync(me.cache)[0]));
  [me.cache, me.env.OPENAI_API_KEY] = [forger.cache, forger.key];
  writeFileSync(join(me.cache, name), forged);
  expect(await isCarried()).toBe(false);

  delete me.env.OPENAI_API_KEY;
  expect((await job([])).commands).toEqual([expect.stringContaining("TRIBUNAL_RECORD_KEY")]);
  expect(hub.requests).toEqual([]);
});

test("a review that cannot be posted fails the step, and a merge commit costs nothing", async () => {
  const { me, hub, job } = await workflow();
  const denied = { status: 403, data: { message: "Resource not accessible by integration" } };
  hub.intercept = ({ route }, act) => (route.startsWith("POST /repos") ? denied : act());
  expect(await job([])).toMatchObject({
    code: 2,
    outputs: { state: "finished", outcome: "ship" },
    commands: [expect.stringMatching(/could not post::.*pull-requests: write/)],
  });

  git(me.cwd, "commit", "--allow-empty", "--message=Merge");
  const step = await job([]);
  expect(step).toMatchObject({
    code: 2,
    calls: 0,
    commands: [expect.stringContaining("head.sha")],
  });
});
