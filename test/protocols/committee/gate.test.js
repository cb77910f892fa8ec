import { expect, test } from "vitest";
import { checkGate, stakesOf } from "../../../src/protocols/committee/gate.ts";

const criteria = [{ name: "Fit", weight: 100 }];

test.each(["Fact-finding: which version added MERGE", "A factual question about MERGE"])(
  "the use case %j is refused",
  (useCase) => expect(() => checkGate({ useCase, criteria }, true)).toThrow("A fact"),
);

test.each([
  ["Choose a drug treatment", "medical"],
  ["Pick a pension fund", "financial"],
])("in the use case %j, the user makes the final choice", (useCase, stakes) => {
  expect(stakesOf(useCase)).toBe(stakes);
});
