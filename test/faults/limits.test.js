// Each input is far past its limit, and the command has 200 MB of heap and 20 s of processor time:
// it passes only by refusing before it has taken the input in.
import { spawnSync } from "node:child_process";
import { linkSync, mkdirSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { main, user } from "../support/cli.js";
import { agreeing, cart } from "../support/panel.js";
import { repository, scratch } from "../support/scratch.js";

const MB = 2 ** 20;

function capped(me, args) {
  const node = [process.execPath, "--max-old-space-size=200", main, ...args, "--json"];
  const { status, stdout } = spawnSync(
    "/bin/sh",
    ["-c", 'ulimit -t 20; exec "$@"', "-", ...node],
    me,
  );
  return { status, json: JSON.parse(stdout) };
}

/** A file of zeros that takes no room on the disk. */
function sparse(folder, name, bytes) {
  writeFileSync(join(folder, name), "");
  truncateSync(join(folder, name), bytes);
  return join(folder, name);
}

const huge = () => sparse(scratch(), "huge.txt", 20_000 * MB);

const overLimit = {
  "a brief": ["512 KB", () => ["panel", "--brief", huge()]],
  "a brief that never ends": ["512 KB", () => ["panel", "--brief", "/dev/zero"]],
  "a patch": ["32 MB", () => ["review", "--patch", huge()]],
  "a diff": [
    "5 MB",
    (cwd) => {
      const lines = (n) => `a line of file ${n}\n`.repeat(200_000);
      for (let n = 0; n < 30; n++) writeFileSync(join(cwd, `${n}.txt`), lines(n));
      return ["review"];
    },
  ],
  "a ninth seat": ["8", () => ["panel", "Why?", ...Array(7).fill(["--seat", "manual"]).flat()]],
  "a project's size": [
    "4 GB",
    (cwd) => {
      for (let n = 0; n < 2000; n++) sparse(cwd, `${n}.bin`, 9 * MB);
      return ["panel", "Why?"];
    },
  ],
  "a project's files": [
    "200,000",
    (cwd) => {
      for (let folder = 0; folder < 201; folder++) {
        mkdirSync(join(cwd, `${folder}`));
        const first = sparse(cwd, `${folder}/0`, 0);
        for (let n = 1; n < 1000; n++) linkSync(first, join(cwd, `${folder}/${n}`));
      }
      return ["panel", "Why?"];
    },
  ],
};

test.each(Object.keys(overLimit))("%s is refused by its limit, with no call", (name) => {
  const [limit, prepare] = overLimit[name];
  const me = user({ cwd: repository(cart), scripts: agreeing });
  const { status, json } = capped(me, [...prepare(me.cwd), ...me.seat()]);
  expect(json.error).toMatchObject({ code: "limit", message: expect.stringContaining(limit) });
  expect([status, me.calls("ash")]).toEqual([2, []]);
});

test.each([
  ["a text to verify", "verify", "16 MB"],
  ["a file of cases", "eval", "64 MB"],
])("%s is refused by its limit", (_, command, limit) => {
  const recorded = command === "eval" ? ["--recorded", "a,b"] : [];
  expect(capped(user(), [command, huge(), ...recorded]).json.error.message).toContain(limit);
});

test("a seat that prints without end is stopped at 16 MB", () => {
  const me = user({ cwd: scratch(cart) });
  const endless = (family) => ({ command: ["cat", "/dev/zero"], family });
  writeFileSync(me.config, JSON.stringify({ seats: { a: endless("a"), b: endless("b") } }));
  const { status, json } = capped(me, ["panel", "Why?", ...me.seat("a", "b")]);
  expect(json.failures[0]).toMatchObject({ message: expect.stringContaining("16 MB") });
  expect(status).toBe(3);
});

test("a file over 10 MB is left out, and listed", () => {
  const me = user({ cwd: scratch(cart), scripts: agreeing });
  sparse(me.cwd, "dump.sql", 20_000 * MB);
  const { json } = capped(me, ["panel", "Why?", ...me.seat()]);
  expect(json.record.notes.join()).toMatch(/dump\.sql \(.*10 MB/);
});

const canMount = spawnSync("bwrap", ["--dev-bind", "/", "/", "true"]).status === 0;

test.runIf(canMount)("a full disk is a clear error before any call (needs bubblewrap)", () => {
  const me = user({ cwd: scratch({ ...cart, "big.txt": "x".repeat(MB) }), scripts: agreeing });
  const small = ["--dev-bind", "/", "/", "--size", "65536", "--tmpfs", me.env.TRIBUNAL_HOME];
  const command = [process.execPath, main, "panel", "Why?", ...me.seat()];
  const { status, stderr } = spawnSync("bwrap", [...small, ...command], me);
  expect(String(stderr)).toMatch(/disk is full[\s\S]*TRIBUNAL_HOME/);
  expect([status, me.calls("ash")]).toEqual([2, []]);
});
