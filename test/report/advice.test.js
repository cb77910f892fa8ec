import { expect, test } from "vitest";
import { outsideRun } from "../../src/report/advice.ts";
import { failure, openEndedQuota } from "../../src/seats/failure-words.ts";
import { failureKinds } from "../../src/seats/seat.ts";

test.each([...failureKinds.map((kind) => failure(kind)), openEndedQuota()])(
  "outside a run, the advice for $kind offers nothing that needs one",
  ({ next }) => {
    expect(outsideRun(next)).toMatch(/^[A-Z].*\.$/);
    expect(outsideRun(next)).not.toMatch(/resume|--replace|--wait/i);
  },
);
