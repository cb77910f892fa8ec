import { expect, onTestFinished, test, vi } from "vitest";
import { duel, resume } from "../../../dist/index.js";
import { user } from "../../support/cli.js";
import { conceding, critique, duelArgs, task } from "../../support/duel.js";
import { mockApi } from "../../support/mock-api.js";
import { cart } from "../../support/panel.js";
import { scratch } from "../../support/scratch.js";
import { isolated, scripted } from "../../support/seats.js";

const KEY = "dummy-key-of-the-critic";
const satisfied = { text: JSON.stringify(critique()) };

async function openAi(replies) {
  const api = await mockApi(replies);
  onTestFinished(api.close);
  return { api, variables: { OPENAI_API_KEY: KEY, OPENAI_BASE_URL: `${api.url}/v1` } };
}

async function bout(replies, more = {}) {
  const { api, variables } = await openAi(replies);
  const env = { ...isolated(), ...variables, ...more };
  const defender = scripted("ash", conceding.ash);
  const hold = (options) => duel({ question: task, defender, env, cwd: scratch(cart), ...options });
  return { api, env, defender, hold };
}

test("the critic is one Responses request with no tools, no storage and no smoke test", async () => {
  const { api, hold } = await bout([{ ...satisfied, model: "gpt-6-astra-2026-09-01" }]);
  const verdict = await hold();
  expect(api.requests).toMatchObject([
    { dialect: "responses", model: "gpt-6-astra", key: KEY, tools: [] },
  ]);
  expect(api.requests[0].body).toMatchObject({ store: false, text: { format: { strict: true } } });
  expect(verdict.critic).toEqual({
    seat: "openai:gpt-6-astra",
    model: "gpt-6-astra-2026-09-01",
    pasted: false,
  });
});

test("--model outranks DUEL_OPENAI_MODEL, and a dry run sends nothing and shows no key", async () => {
  const { api, hold } = await bout([satisfied], { DUEL_OPENAI_MODEL: "gpt-5.5" });
  const plans = [
    await hold({ dryRun: true }),
    await hold({ dryRun: true, model: "o3", defender: undefined }),
  ];
  expect(plans.map(({ seats }) => seats.map(({ name }) => name))).toEqual([
    ["ash", "openai:gpt-5.5"],
    ["claude", "openai:o3"],
  ]);
  expect(plans[0].notes.join()).toContain("does not prove");
  expect(JSON.stringify(plans)).not.toContain(KEY);
  expect(api.requests).toEqual([]);
});

test("a missing key gets instructions and two offers, before the defender is paid", async () => {
  const { hold, defender } = await bout([satisfied], { OPENAI_API_KEY: "" });
  const next = expect.stringMatching(/Set OPENAI_API_KEY.*--critic codex.*--manual/s);
  await expect(hold()).rejects.toMatchObject({ code: "seats", next });
  expect(defender.requests).toEqual([]);
});

test.each([
  ["a time-out", { fault: "hang" }, "timeout"],
  ["a refusal", { text: "I can't help with that request." }, "refused"],
  ["an incomplete response", { ...satisfied, fault: "token-limit" }, "truncated"],
  ["an empty response", { fault: "empty" }, "empty"],
  ["prose", { text: "C1 is wrong." }, "malformed"],
  ["a rate limit", { fault: "429" }, "rate-limit"],
  ["a server error", { fault: "500" }, "crashed"],
  ["another model", { ...satisfied, model: "gpt-4o" }, "wrong-model"],
])(
  "%s leaves one request and no exchange, until the user says to resend",
  async (_, reply, kind) => {
    const { api, env, defender, hold } = await bout([reply, satisfied]);
    const { run, ...first } = await hold({ timeout: kind === "timeout" ? 1.5 : 60 });
    const again = await resume(run, { env, seats: [defender], timeout: 60 });
    for (const result of [first, again]) {
      expect(result).toMatchObject({
        state: "paused",
        outcome: null,
        failures: [{ kind, step: "critique" }],
      });
    }
    expect(api.requests).toHaveLength(1);

    const verdict = await resume(run, { env, seats: [defender], resend: true });
    expect(verdict.exchanges).toHaveLength(1);
    expect(api.requests.map(({ body }) => body)).toEqual([
      api.requests[0].body,
      api.requests[0].body,
    ]);
    expect(defender.requests).toHaveLength(1);
  },
);

test("one --resend allows one request", async () => {
  const { api, env, defender, hold } = await bout([{ fault: "500" }]);
  const { run } = await hold();
  await resume(run, { env, seats: [defender], resend: true });
  await resume(run, { env, seats: [defender] });
  expect(api.requests).toHaveLength(2);
});

test("a kill during the request leaves one request and no exchange", async () => {
  const { api, variables } = await openAi([{ fault: "hang" }, satisfied]);
  const you = user({ cwd: scratch(cart), scripts: { ash: conceding.ash }, env: variables });
  const { child, done } = you.start([
    ...duelArgs,
    "--config",
    you.config,
    "--defender",
    "ash",
    "--no-smoke-test",
  ]);
  await vi.waitFor(() => expect(api.requests).toHaveLength(1), { timeout: 50_000 });
  child.kill("SIGKILL");
  await done;

  const paused = await you.run(["resume"]);
  expect([paused.code, api.requests.length]).toEqual([3, 1]);
  expect(paused.stdout).toMatch(/may\s+have\s+been\s+billed.*--resend/s);
  const resent = await you.run(["resume", "--resend", "--json"]);
  expect([resent.json.exchanges.length, api.requests.length]).toEqual([1, 2]);
});
