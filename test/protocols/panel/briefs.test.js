import { join } from "node:path";
import { expect, test } from "vitest";
import { render } from "../../../dist/index.js";
import { claimCapOf } from "../../../dist/protocols/panel/matter.js";
import { hold, promptOf, steps, verdictOf } from "../../support/hearing.js";
import { agreeing, attack, claim, clerk, moves, position } from "../../support/panel.js";
import { scratch } from "../../support/scratch.js";
import { strictFaults } from "../../support/strict-schema.js";

const briefed = (text) => ({
  question: undefined,
  briefFile: join(scratch({ "b.md": text }), "b.md"),
});
const holding = (ash, elm) => ({
  ash: { position: position(ash, claim("One.")), clerk: clerk() },
  elm: { position: position(elm, claim("Two.")) },
});
const lettered = "# Transport\n\nWhich?\n\n- **A) REST** (schemas).\n- **B) gRPC** (streams).\n";

test("the verdict names the lettered option that won, however seats name it", async () => {
  const report = await render(await verdictOf(holding("A", "rest"), briefed(lettered)), "markdown");
  expect(report).toMatch(/^# Decided: A\) REST\n/);
  expect(report).toContain("**Panel:** Transport");
});

test("a seat may propose what the lettered options leave out", async () => {
  const verdict = await verdictOf(holding("GraphQL", "GraphQL"), briefed(lettered));
  expect(verdict).toMatchObject({ outcome: "decided", position: "GraphQL" });
});

test("numbered questions get an outcome each, and the run the most cautious", async () => {
  const answers = (seat, third) => ({
    answers: [
      { id: "Q2", ...position("B", claim(`${seat} on Q2.`)) },
      { id: "Q1", ...position("yes", claim(`${seat} on Q1.`)) },
      { id: "Q3", ...position(third, claim(`${seat} on Q3.`)) },
    ],
  });
  const { result, seats } = await hold(
    {
      ash: {
        position: answers("One", "yes"),
        clerk: clerk(),
        "cross-examination": moves("yes", attack("Two on Q3")),
      },
      elm: {
        position: answers("Two", "no"),
        "cross-examination": moves("no", attack("One on Q3")),
      },
    },
    { question: "Q1. Ship?\nQ2. Which?\nA) REST\nB) gRPC\nQ3. Today?" },
  );
  expect(result).toMatchObject({
    ...{ outcome: "human-call", position: null },
    questions: [
      { id: "Q1", outcome: "ship", position: "yes" },
      { id: "Q2", outcome: "decided", position: "B) gRPC" },
      { id: "Q3", outcome: "human-call", position: null },
    ],
  });
  expect(result.claims.map(({ id }) => id).join()).toBe("Q1.A1,Q1.B1,Q2.A1,Q2.B1,Q3.A1,Q3.B1");
  expect(steps(seats.elm)).toEqual(["position", "cross-examination"]);
  expect(promptOf(seats.elm, "cross-examination")).toContain("about Q3 alone");
  expect(strictFaults(seats.elm.requests[0].schema)).toEqual([]);
  const [headline] = (await render(result, "markdown")).split("\n");
  expect(headline).toBe("# Q1: Yes: go ahead. Q2: Decided: B) gRPC. Q3: Your call.");
});

test("artifacts are read first, and the brief's limit on claims is taken", async () => {
  const brief =
    "## Question\nShip?\n## Artifact(s)\n- `src/tax.js:2`\n## Output\n\x1b[1mMax 8 claims\x1b[0m, each as:";
  const prompt = promptOf((await hold(agreeing, briefed(brief))).seats.ash, "position");
  expect(prompt).toContain('Read these first: ["src/tax.js"]');
  expect(prompt).toContain("at most 8,");
});

test.each([
  ["src/gone.js", "src/gone.js, which does not exist"],
  ["../notes.txt", "is outside the project"],
])("an artifact that seats cannot be given is refused (%#)", async (artifacts, cause) => {
  const cwd = join(scratch({ "notes.txt": "Private.", "project/a.js": "" }), "project");
  await expect(hold(agreeing, { cwd, brief: { artifacts } })).rejects.toThrow(cause);
});

test.each([
  ["Maximum 4 claims (or fewer), each as:", 4],
  ["Be brief. Give at most **3** claims per seat.", 3],
  ["- Max claims: 5", 5],
  ["We settle up to 500 claims.", undefined],
  ["Up to 500 claims a day come in.", undefined],
])("%j limits claims to %s", (context, cap) => {
  expect(claimCapOf({ question: "Ship?", constraints: [], context })).toBe(cap);
});
