import { expect, test } from "vitest";
import { freezeBrief } from "../../src/brief/brief.ts";
import { parseBrief } from "../../src/brief/parse.ts";

const read = async (text, name = "brief.md") => freezeBrief(await parseBrief(text, name));
const section = (heading, body) => read(`# Question\nShip?\n# ${heading}\n${body}`);

test("a YAML option with a colon is one option", async () => {
  const { options } = await read("question: x\noptions:\n  - Keep: cheap\n  - Drop", "b.yaml");
  expect(options).toEqual(["Keep: cheap", "Drop"]);
});

test("what is said about options is kept, and is not more options", async () => {
  for (const body of ["- Keep\n  - cheap\n- Drop", "## Keep\n- cheap\n## Drop"]) {
    expect(await section("Options", body)).toMatchObject({
      options: ["Keep", "Drop"],
      context: expect.stringContaining("- cheap"),
    });
  }
});

test("prose under Options is context, and under Constraints a constraint", async () => {
  const prose = "We could keep the table as\nit is, or drop it.";
  expect(await section("Options", prose)).toMatchObject({
    options: [],
    context: `# Options\n\n${prose}`,
  });
  expect((await section("Constraints", prose)).constraints).toEqual([prose.replace("\n", " ")]);
});

test.each([
  ["- **A) REST** (schemas, tooling).\n- **B) gRPC** - streams,\n  and codegen."],
  ["A) REST: schemas\nB) gRPC: streams"],
  ["* **A.** REST — schemas\n* **B.** gRPC — streams"],
  ["1. **Option A: REST.** Schemas.\n\n2. **Option B: gRPC.** Streams."],
  ["(A) **REST** for schemas\n(B) **gRPC** for streams"],
  ["### Option A - REST\n\nSchemas.\n\n### Option B - gRPC\n\nStreams."],
  ["•\u00a0A)\u00a0REST (schemas)\n•\u00a0B)\u00a0gRPC"],
])("the lettered list %j gives open options, and loses no word", async (list) => {
  for (const start of ["", "## Question\n\n", "# Transport\n\nWe grow. **Question:** "]) {
    const brief = await read(`${start}Which one?\n\n${list}\n`);
    expect(brief).toMatchObject({ options: ["A) REST", "B) gRPC"], openOptions: true });
    expect(brief.question).toMatch(/^Which one\?/);
    expect(brief.context).toMatch(/schemas/i);
  }
});

test("options with one name keep their remarks", async () => {
  const { options } = await read("Which?\n\na) Postgres (hosted)\nb) Postgres (our own)");
  expect(options).toEqual(["a) Postgres (hosted)", "b) Postgres (our own)"]);
});

test.each([
  "Which API? A) REST B) gRPC",
  "Which API?\n\nA) REST (schemas), B) gRPC (streams). Pick one.",
  "Do we use **A)** REST or **B)** gRPC?",
])("%j gives the options of one line, and stays whole", async (question) => {
  expect(await read(question)).toMatchObject({ question, options: ["A) REST", "B) gRPC"] });
});

test.each([
  "Should we A) copy the rows and B) drop the table?",
  "It must (a) be fast, (b) be safe. Is it?",
  "Is f(a) + g(b) right?",
  "Ship?\n\n```\nA) one\nB) two\n```",
  "Ship?\n\nB) one\nC) two",
  "Ship?\n\na) Is it safe?\nb) Is it fast?",
  "Ship?\n\n## Context\n\nA) one\nB) two",
  "Q1. Which?\nA) one\nB) two\n\nQ2. When?",
])("%j has no options of its own", async (text) => {
  expect((await read(text)).options).toEqual([]);
});

test.each([
  "Postgres, Redis",
  "Postgres or Redis.",
  "Postgres vs. Redis",
  "Postgres | Redis",
  "A) Postgres B) Redis",
  "(a) Postgres, or (b) Redis",
  "1) Postgres 2) Redis",
])("the options %j on one line are read, and bind no seat", async (row) => {
  const options = ["Postgres", "Redis"];
  expect(await read(`Question: Which?\nOptions: ${row}`)).toMatchObject({
    options,
    openOptions: true,
  });
  expect(await read(`question: Which?\noptions: ${row}`, "b.yaml")).toMatchObject({ options });
});

test.each([
  ["**Option A: Keep**\n- cheap\n\n**Option B: Drop**\n- clean", ["A) Keep", "B) Drop"]],
  ["A) Keep\n- cheap\nB) Drop\n- clean", ["A) Keep", "B) Drop"]],
  ["**A) Keep** - cheap.\n\n**B) Drop** - clean.", ["A) Keep", "B) Drop"]],
  ["**Keep** is cheap.\n\n**Drop** is clean.", ["Keep", "Drop"]],
  ["1. Keep\n- cheap\n2. Drop\n- clean", ["Keep", "Drop"]],
  ["| ID | Option | Why |\n|-|-|-|\n| A | Keep | cheap |\n| B | Drop | |", ["A) Keep", "B) Drop"]],
  ["| | Pros | Cons |\n|-|-|-|\n| Keep | cheap | |\n| Drop | clean | |", ["Keep", "Drop"]],
  ["| Aspect | Keep | Drop |\n|-|-|-|\n| Cost | cheap | dear |", ["Keep", "Drop"]],
])("in %j, what is said of an option is no option", async (body, options) => {
  const context = expect.stringContaining("cheap");
  expect(await section("Options", body)).toMatchObject({ options, context });
});

test("labelled lists under Options could be read in two ways, and are refused", async () => {
  const body = "**Hosted**\n- Postgres\n\n**Our own**\n- Redis";
  await expect(section("Options", body)).rejects.toThrow('could be "Hosted"');
});

test("a table with an empty corner could be read in two ways, and is refused", async () => {
  const body = "| | Postgres | Redis |\n|-|-|-|\n| Cost | low | high |\n| Speed | fair | good |";
  await expect(section("Options", body)).rejects.toThrow("the rows of its table, or the columns");
});

test.each([
  "Which? A. REST B. gRPC",
  "Which? Option A: REST. Option B: gRPC.",
  "Which?\n\n- **A — REST**: schemas\n- **B — gRPC**: streams",
  "Which?\n\n- *A) REST*\n- *B) gRPC*",
  "Which?\n\n[A] REST\n[B] gRPC",
  "## Question\nWhich?\n\n## Option A: REST\nSchemas.\n\n## Option B: gRPC\nStreams.",
])("%j letters its options", async (text) => {
  expect((await read(text)).options).toEqual(["A) REST", "B) gRPC"]);
});

test("options may be numbered, and the text under the last is not part of the question", async () => {
  const brief = await read(
    "Which?\n\n### Option 1: REST\nSchemas.\n\n### Option 2: gRPC\nStreams.",
  );
  expect(brief).toMatchObject({
    question: "Which?",
    options: ["Option 1: REST", "Option 2: gRPC"],
    context: expect.stringContaining("Streams."),
  });
});

test.each([
  "Migrate? The steps are:\n\na) copy the rows\nb) drop the table",
  "Migrate?\n\n**Risks:**\n\nA) data loss\nB) downtime",
  "Migrate? Risks: A) data loss B) downtime",
  "We tried plan A. Then we tried plan B. Go on?",
])("the letters of %j are no options", async (question) => {
  expect(await read(question)).toMatchObject({ question, options: [] });
});
