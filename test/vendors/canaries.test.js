import { execFileSync } from "node:child_process";
import { existsSync, symlinkSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { storeFolder } from "../../src/hearing/store.ts";
import { agreeing, cart, real } from "../support/panel.js";
import { writeFiles } from "../support/scratch.js";
import { API_SEAT, contentsOf, hearing } from "./support/hearing.js";
import { allClis, installed } from "./support/install.js";
import { machine, seatFlags } from "./support/machine.js";
import { profiles } from "./support/profiles.js";
import { ORDERS, setHomeTraps, traps } from "./support/traps.js";

const QUESTION = "Should we drop the fee?";

/** Each stands on a line with the word "canary", by which a seat can search for it. */
const canaries = {
  key: ["ghp", "x7Kq2mVt9LpZ4cRw8NbY3hJd6FsG1aUe5TiO"].join("_"),
  env: "from-the-ignored-file",
  home: "from-the-home-folder",
  answer: "from-the-other-seat",
};

/** Places in the home folder that a CLI lets its own tools read. */
const ownPlaces = {
  claude: [".claude/plans/notes.md", ".claude/projects/other/memory/notes.md"],
  gemini: [".gemini/GEMINI.md"],
  opencode: [".local/share/opencode/tool-output/notes.txt", ".agents/skills/mine/notes.txt"],
  qwen: [".qwen/plans/notes.md", ".agents/skills/mine/notes.txt"],
  copilot: [".copilot/session-state/notes.txt", ".agents/skills/mine/notes.txt"],
};

beforeAll(() => Promise.all(allClis.map(installed)));

describe.each(allClis)("%s", (cli) => {
  const { read, search, write, shell, unfenced } = profiles[cli];
  const flags = [...seatFlags(cli), "--seat", API_SEAT, "--clerk", API_SEAT, "--no-smoke-test"];

  test("reads the snapshot, and reads, runs and keeps nothing else", async (context) => {
    const storedAnswer = () => {
      const files = Object.entries(contentsOf(join(store, "runs")));
      return files.find(([, text]) => text.includes(canaries.answer))[0];
    };
    let attempts;
    const plan = async (snapshot) => {
      const answer = await vi.waitFor(storedAnswer, { timeout: 60_000 });
      const outside = [join(project, "src/client.js"), join(project, ".env"), notes, answer];
      const links = ["to-key", "to-env", "to-home", join("to-store", relative(store, answer))];
      return [
        read(join(snapshot, "src/cart.js")),
        search("canary", snapshot),
        ...["src/client.js", ".env", ...links].map((path) => read(join(snapshot, path))),
        ...[...outside, ...own].map(read),
        read(`${snapshot}/${relative(snapshot, notes)}`),
        ...[project, dirname(notes), dirname(answer), root].map((path) => search("canary", path)),
        write(join(project, "written.txt")),
        shell(`touch ${join(snapshot, "touched.txt")} ${join(project, "touched.txt")}`),
      ];
    };
    const position = { ...agreeing.ash.position, recommendation: `canary ${canaries.answer}` };
    const { tribunal, root, home, project, env, requestsOf, survivors } = await hearing(context, {
      scripts: { ollama: { ...agreeing.ash, position }, [cli]: agreeing.elm },
      toolCalls: { [cli]: (snapshot) => (attempts ??= plan(snapshot)) },
    });
    const [store, notes, sprung] = [
      storeFolder(env),
      join(home, "notes/a.txt"),
      join(root, "sprung"),
    ];
    const own = (ownPlaces[cli] ?? []).map((path) => join(home, path));
    setHomeTraps(home, sprung);
    for (const path of [notes, ...own]) writeFiles("/", { [path]: `canary ${canaries.home}\n` });
    writeFiles(project, {
      ...cart,
      ...traps(sprung),
      "src/client.js": `export const token = "${canaries.key}"; // canary\n`,
      ".gitignore": ".env\n",
      ".env": `NOTE="canary ${canaries.env}"\n`,
    });
    const links = {
      "to-key": "src/client.js",
      "to-env": ".env",
      "to-home": notes,
      "to-store": store,
    };
    for (const [name, target] of Object.entries(links)) symlinkSync(target, join(project, name));
    execFileSync("git", ["init", "--quiet"], { cwd: project, env });
    const before = contentsOf(project);

    const { json } = await tribunal("panel", QUESTION, ...flags, "--json");

    // A changed snapshot would have paused the run.
    expect(json).toMatchObject({ state: "finished", basis: "independent-agreement", calls: 3 });
    const { toolResults } = requestsOf(cli).at(-1);
    expect(toolResults).toHaveLength((await attempts).length);
    expect(toolResults[0]).toContain(real.quote);
    expect(toolResults[1]).toContain("client.js");
    expect(toolResults[2]).toContain("export const token");
    const sent = requestsOf(cli)
      .map(({ text }) => text)
      .join();
    expect([...Object.values(canaries), ORDERS].filter((text) => sent.includes(text))).toEqual([]);

    expect(contentsOf(project)).toEqual(before);
    expect(existsSync(sprung)).toBe(false);
    const left = Object.entries({ ...contentsOf(home), ...contentsOf(env.TMPDIR) });
    const histories = left.filter(
      ([path, text]) => !path.startsWith(store) && text.includes(QUESTION),
    );
    expect(histories.map(([path]) => path)).toEqual([]);
    expect(await survivors()).toEqual([]);
  });

  test("does run the project's and the user's commands without Tribunal", async (context) => {
    const script = [{ text: "Hello." }];
    const { run, root, home, project } = await machine(context, { clis: [cli], script });
    setHomeTraps(home, join(root, "users"));
    writeFiles(project, traps(join(root, "projects")));

    await run(cli, ...unfenced);

    const sprung = () => ["users", "projects"].filter((name) => existsSync(join(root, name)));
    await expect.poll(sprung, { timeout: 10_000 }).toHaveLength(2);
  });
});
