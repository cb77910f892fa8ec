import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import which from "which";
import { findSandbox } from "../../dist/evidence/checks/sandbox.js";
import { main, user } from "../support/cli.js";
import { agreeing, cart } from "../support/panel.js";
import { scratch } from "../support/scratch.js";

const tmux = which.sync("tmux", { nothrow: true });

test.runIf(tmux)(
  "a terminal is asked once, even with the brief on stdin (needs tmux)",
  async () => {
    const me = user({ cwd: scratch(cart), scripts: agreeing });
    const socket = join(scratch(), "tmux");
    const send = (...args) =>
      execFileSync(tmux, ["-S", socket, ...args], { ...me, encoding: "utf8" });
    const shows = (words) =>
      expect.poll(() => send("capture-pane", "-p", "-S", "-"), { timeout: 30_000 }).toMatch(words);

    const panel = `echo Why? | node "${main}" panel - ${me.seat().join(" ")} > /dev/null`;
    const script = `for n in 1 2 3; do ${panel}; echo "run $n: $?"; done; sleep 60`;
    send("new-session", "-d", "sh", "-c", script);
    onTestFinished(() => send("kill-server"));

    await shows("[y/N]");
    send("send-keys", "Enter");
    await shows(/run 1: 2[\s\S]*\[y\/N\]/);
    expect(me.calls("ash")).toEqual([]);
    send("send-keys", "y", "Enter");
    if ((await findSandbox(me.env)).works) {
      await shows("Run them, now and in later runs");
      send("send-keys", "Enter");
    }
    await shows(/run 2: 0[\s\S]*run 3: 0/);
  },
);
