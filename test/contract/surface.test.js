import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Ajv2020 } from "ajv/dist/2020.js";
import { expect, test } from "vitest";
import { generated } from "../../scripts/generated.js";
import { recordFile, root, schemas, surface } from "../../scripts/surface.js";
import { user } from "../support/cli.js";

const recorded = readFileSync(recordFile, "utf8").split("\n").filter(Boolean);
const present = await surface();
const published = (file) => JSON.parse(readFileSync(join(root, "schemas", file), "utf8"));

test("nothing that a release offered is gone", () => {
  expect(recorded.filter((fact) => !present.includes(fact))).toEqual([]);
});

test("all that is offered is on record: if not, `npm run record`", () => {
  expect(present.filter((fact) => !recorded.includes(fact))).toEqual([]);
  for (const [file, schema] of Object.entries(schemas)) expect(published(file)).toEqual(schema);
  for (const [file, text] of Object.entries(generated)) {
    expect(readFileSync(join(root, file), "utf8")).toBe(text);
  }
});

const demos = readdirSync(join(root, "examples/demos")).flatMap(
  (file) => /^(.+)\.json$/.exec(file)?.[1] ?? [],
);
const byHand = ["panel", "Why?", "--seat", "manual:a", "--seat", "manual:b"];
const recordedCase = {
  ...{ id: "a", question: "Why?", truth: "so" },
  recorded: { a: { family: "a", position: "so" }, b: { family: "b", position: "no" } },
};

test.each([
  ...demos.map((name) => [["demo", name], "verdict.json"]),
  [byHand, "unfinished.json"],
  [[...byHand, "--dry-run"], "plan.json"],
  [["verify", "-"], "verification.json", "See src/cart.js:12."],
  [["eval", "-", "--recorded", "a,b"], "evaluation.json", JSON.stringify(recordedCase)],
])("what %j prints fits %s", async (args, file, input) => {
  const { json } = await user().run([...args, "--json"], { input });
  const fits = new Ajv2020().compile(published(file));
  fits(json);
  expect(fits.errors).toBeNull();
});
