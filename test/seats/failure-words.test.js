import { expect, test } from "vitest";
import { failureFromStatus, failureFromWords } from "../../src/seats/failure-words.ts";
import { resetTime } from "../../src/seats/reset-time.ts";

test.each([
  ["Invalid API key · Fix external API key", "auth"],
  ["Not logged in · Please run /login", "auth"],
  ["Your access token has expired.", "auth"],
  ["You’ve hit your usage limit. Try again at 8:03 PM.", "quota"],
  ["You've hit your weekly limit · resets Oct 9, 10am (Europe/Paris)", "quota"],
  ["Your credit balance is too low to access the API.", "quota"],
  ["Rate limit reached. Please try again in 5h.", "quota"],
  ["Rate limit reached. Please try again in 2s.", "rate-limit"],
  ["You exceeded your current quota. Please retry in 23.5s.", "rate-limit"],
  ["HTTP 429", "rate-limit"],
  ["The model `gpt-4-32k` has been retired.", "wrong-model"],
  ["I can’t help with that request.", "refused"],
])("%j is %s, and keeps the vendor's words", (words, kind) => {
  expect(failureFromWords(`Starting\n${words}`)).toMatchObject({
    kind,
    message: expect.stringContaining(words),
  });
});

test.each([
  "I'll read the files now.",
  "TypeError: x is undefined\n    at main (agent.js:401:12)\n    at run (agent.js:429:3)",
  "I will look at the rate limit code and the quota table first.",
  "",
])("%j names no known trouble", (words) => {
  expect(failureFromWords(words)).toBeUndefined();
});

test("a retired model, a wrong key and spent credit each have their own next step", () => {
  const words = ["That model is no longer available", "Incorrect API key", "Insufficient credits"];
  expect(new Set(words.map((text) => failureFromWords(text).next)).size).toBe(3);
});

test("a vendor's words become one short line with no control characters", () => {
  const { message } = failureFromWords(`${"x".repeat(9000)} \u001b[31mUnauthorized \u0000\nagain`);
  expect(message).toMatch(/x Unauthorized again$/);
  expect(message.length).toBeLessThan(600);
});

test.each([
  [401, "No.", undefined, "auth", undefined],
  [403, "No.", undefined, "auth", undefined],
  [400, "API key not valid.", undefined, "auth", undefined],
  [402, "No.", undefined, "quota", undefined],
  [400, "Your credit balance is too low.", undefined, "quota", undefined],
  [429, "You exceeded your current quota.", undefined, "quota", undefined],
  [429, "Slow down.", 3_600_000, "quota", undefined],
  [429, "Slow down.", 7000, "rate-limit", 7000],
  [429, "Try again in 1.5s.", undefined, "rate-limit", 1500],
  [404, "No.", undefined, "wrong-model", undefined],
  [529, "Overloaded.", 3000, "crashed", 3000],
  [400, "Bad schema.", 3000, "crashed", undefined],
])(
  "status %i with %j and a wait of %s is %s, retried after %s",
  (status, words, wait, kind, retry) => {
    const found = failureFromStatus(status, words, wait);
    expect([found.kind, found.retryAfterMs]).toEqual([kind, retry]);
    expect(found.message).toContain(words);
  },
);

const now = Date.parse("2026-03-27T18:00:00Z");

test.each([
  ["Your quota will reset after 3h0m0s.", "2026-03-27T21:00:00.000Z"],
  ["Try again in 2 days 3 hours and 5 minutes.", "2026-03-29T21:05:00.000Z"],
  ["resets 8:09pm (UTC)", "2026-03-27T20:10:00.000Z"],
  ["resets 12am (Asia/Tokyo)", "2026-03-28T15:01:00.000Z"],
  ["resets 6pm (UTC)", "2026-03-27T18:01:00.000Z"],
  ["resets Mar 30 at 10am (Europe/Paris)", "2026-03-30T08:01:00.000Z"],
  ["resets Jan 2, 9am (UTC)", "2027-01-02T09:01:00.000Z"],
  ["You will regain access on 2026-04-01 at 00:00 UTC.", "2026-04-01T00:00:00.000Z"],
  ["try again at Apr 3rd, 2026 8:03 PM.", new Date(2026, 3, 3, 20, 4).toISOString()],
  ["resets 5pm (Nowhere/Land)", undefined],
  ["Try again in 999999999 days.", undefined],
  ["Please retry 3 times.", undefined],
])("%j ends at %s", (words, expected) => {
  expect(resetTime(words, now)).toBe(expected);
});
