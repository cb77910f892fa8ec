import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { beforeEach, describe, expect, test } from "vitest";
import { applyEdits } from "../../../src/evidence/checks/fix.ts";
import { withRunner } from "../../../src/evidence/checks/runner.ts";
import { hasPython, needsSandbox, withOldBubblewrap } from "../../support/sandbox.js";
import { git, repository, writeFiles } from "../../support/scratch.js";
import { snapshotOf } from "../../support/snapshot.js";

const UNCOMMITTED = { kind: "uncommitted" };
const sh = (script) => ({ language: "sh", script });

const WAYS = {
  "in the sandbox": () => ({ sandboxed: true, env: process.env }),
  "in a sandbox without overlays": () => ({ sandboxed: true, env: withOldBubblewrap() }),
  "with --no-sandbox": () => ({ sandboxed: false, env: process.env }),
};

async function inReview(project, use, { change = UNCOMMITTED, way = "with --no-sandbox" } = {}) {
  const snapshot = await snapshotOf(project, { change });
  return withRunner({ snapshot, project, ...WAYS[way]() }, (runner) => use(runner, snapshot));
}

/** The lines before and after the change, and the flaw if there is one. */
async function proof(runner, script) {
  const { base, flaw, ...run } = await runner.trial(script, { aboutProject: true });
  const lines = [base, run].map(({ ending, lastLine }) =>
    ending === "completed" ? lastLine : ending,
  );
  return flaw ? [...lines, flaw.kind] : lines;
}

describe.each(Object.keys(WAYS))("%s", (way) => {
  if (way !== "with --no-sandbox") beforeEach(needsSandbox);

  test("JavaScript is proved with its dependencies, and so is its fix", async () => {
    const cart = (sum) => `import rate from "rate";\nexport const total = (net) => ${sum};\n`;
    const project = repository({ ".gitignore": "node_modules", "cart.mjs": cart("net * rate") });
    writeFiles(project, {
      "node_modules/rate/index.js": "module.exports = 2;",
      "cart.mjs": cart("net + rate"),
    });
    const script = {
      language: "node",
      script: 'console.log((await import("./cart.mjs")).total(21))',
    };

    const use = async (runner, snapshot) => {
      const edits = [{ path: "cart.mjs", find: "net + rate", replace: "rate * net" }];
      const { files } = await applyEdits(snapshot, project, edits);
      return [...(await proof(runner, script)), (await runner.trialWith(script, files)).lastLine];
    };
    expect(await inReview(project, use, { way })).toEqual(["42", "23", "42"]);
  });

  test.skipIf(!hasPython)(
    "Python is proved on the copy, though installed as editable",
    async () => {
      const project = repository({
        ".gitignore": ".venv",
        "src/shop/cart.py": "from tax import rate\ntotal = 21 * rate",
        "libs/tax.py": "rate = 2",
      });
      execFileSync("python3", ["-m", "venv", "--without-pip", join(project, ".venv")]);
      const [version] = readdirSync(join(project, ".venv/lib"));
      writeFiles(project, {
        [`.venv/lib/${version}/site-packages/shop.pth`]: `${project}/src\n${project}/libs\n`,
        "libs/tax.py": "rate = 3",
      });
      const python = (script) => ({ language: "python", script });
      const use = (runner) =>
        Promise.all([
          proof(runner, python("from shop.cart import total\nprint(total)")),
          proof(runner, python("import shop.cart\nprint(shop.cart.__name__)")),
        ]);
      expect(await inReview(project, use, { way })).toEqual([
        ["42", "63"],
        ["shop.cart", "shop.cart"],
      ]);
    },
  );

  test("no script sees what another wrote", async () => {
    const project = repository({ same: "a", gone: "b", "folder/kept": "c", mode: "d", old: "e" });
    writeFiles(project, { old: "f" });
    const spoil = sh(`
      echo $(cat same gone folder/kept old; ls; test -x mode -o -e "$TMPDIR/left" && echo x)
      printf z > same; rm -r gone folder; ln -s / folder; chmod +x mode; printf z > old
      mkdir -p new/deep; : > "$TMPDIR/left"`);
    const use = (runner) => Promise.all([1, 2, 3].map(() => proof(runner, spoil)));
    const lines = ["abce", "abcf"].map((texts) => `${texts}folder gone mode old same`);
    const proofs = await inReview(project, use, { way });
    expect(proofs).toEqual([lines, lines, lines]);
  });

  test("a script that tests nothing, or is flaky, is found out", async () => {
    const project = repository({ "a.txt": "a" });
    writeFiles(project, { "a.txt": "b" });
    const scripts = ["echo false", "cat missing.txt || echo bug", "pwd", "od -N8 -An /dev/urandom"];
    const use = (runner) => Promise.all(scripts.map((script) => proof(runner, sh(script))));
    const flaws = (await inReview(project, use, { way })).map(([, , flaw]) => flaw);
    expect(flaws).toEqual([...Array(3).fill("not-about-project"), "flaky"]);
  });
});

test("TypeScript is built on each side, and a build that fails names no line", async () => {
  const cart = (sum) => `export const total = (net: number): number => ${sum};`;
  const options = {
    module: "commonjs",
    noCheck: true,
    lib: ["es5"],
    types: [],
    rootDir: "src",
    outDir: "dist",
  };
  const project = repository({
    ".gitignore": "node_modules\ndist",
    "tsconfig.json": JSON.stringify({ compilerOptions: options }),
    "src/cart.ts": cart("net * 2"),
  });
  mkdirSync(join(project, "node_modules"));
  const compiler = join(import.meta.dirname, "../../../node_modules/typescript");
  symlinkSync(compiler, join(project, "node_modules/typescript"));
  writeFiles(project, { "src/cart.ts": cart("net + 2"), "dist/cart.js": "stale" });

  const print = `node -p 'require("./dist/cart.js").total(21)'`;
  const use = (runner) =>
    Promise.all([
      proof(runner, sh(`node node_modules/typescript/bin/tsc && ${print}`)),
      proof(runner, sh(`{ no-such-compiler; ${print}; } 2>&1 | tail -1`)),
    ]);
  const [built, piped] = await inReview(project, use);
  expect(built).toEqual(["42", "23"]);
  expect(piped[2]).toBe("not-about-project");
});

test("a copy that cannot be put right is not used again", async () => {
  const project = repository({ a: "" });
  const script = sh(String.raw`echo $(ls); : > "$(printf 'x\377')" || :`);
  const use = async (runner) => [await runner.run(script), await runner.run(script)];
  expect(await inReview(project, use)).toMatchObject([{ lastLine: "a" }, { lastLine: "a" }]);
});

const CHANGES = {
  uncommitted: () => UNCOMMITTED,
  "--staged"(project) {
    git(project, "add", "--all");
    writeFiles(project, { edited: "not staged", "later/file": "" });
    return { kind: "staged" };
  },
  "--base"(project) {
    git(project, "switch", "--create", "work");
    git(project, "add", "--all");
    git(project, "commit", "--message=Work");
    return { kind: "base", ref: "main" };
  },
  "--patch"(project) {
    git(project, "add", "--all");
    const text = git(project, "diff", "--cached");
    git(project, "reset", "--hard");
    return { kind: "patch", text };
  },
};

test.each(Object.keys(CHANGES))(
  "%s: each side has its own new, deleted and renamed files",
  async (name) => {
    const project = repository({
      edited: "1",
      "old/deleted": "2",
      from: "3",
      same: "4",
      swap: "5",
    });
    for (const path of ["old", "from", "swap"]) rmSync(join(project, path), { recursive: true });
    writeFiles(project, { edited: "6", "new/added": "7", to: "3", "swap/inner": "8" });
    const change = CHANGES[name](project);
    const script = sh("echo $(ls -d [a-z]*; grep -r . [a-z]* | sort)");

    expect(await inReview(project, (runner) => proof(runner, script), { change })).toEqual([
      "edited from old same swap edited:1 from:3 old/deleted:2 same:4 swap:5",
      "edited new same swap to edited:6 new/added:7 same:4 swap/inner:8 to:3",
    ]);
  },
);
