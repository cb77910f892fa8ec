import { expect, test } from "vitest";
import { parseBrief } from "../../src/brief/parse.ts";
import { user } from "../support/cli.js";
import { writeFiles } from "../support/scratch.js";

test("scout prints a prompt whose headings a brief knows, and whose command runs", async () => {
  const me = user();
  const { code, stdout } = await me.run(["scout"]);
  expect(code).toBe(0);

  const headings = stdout.match(/## .*/g);
  const brief = headings.map((heading) => `${heading}\n\n- One\n- Two\n`).join("\n");
  expect(Object.keys(await parseBrief(brief, "brief.md"))).toHaveLength(headings.length);

  writeFiles(me.cwd, { "brief.md": brief });
  const [, ...command] = /^ +(tribunal .*)$/m.exec(stdout)[1].split(" ");
  const plan = await me.run([...command, "--seat", "manual:a", "--seat", "manual:b", "--json"]);
  expect(plan.json.state).toBe("planned");
});
