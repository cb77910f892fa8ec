import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { agreeing, cart } from "../support/panel.js";
import { writeFiles } from "../support/scratch.js";
import { API_SEAT, hearing } from "./support/hearing.js";
import { installed } from "./support/install.js";
import { seatFlags } from "./support/machine.js";
import { profiles } from "./support/profiles.js";

const QUESTION = "Should we drop the fee?";
const CAUSE = "bwrap: setting up uid map: Permission denied";

beforeAll(() => Promise.all(["codex", "claude", "grok"].map(installed)));

/** As on Ubuntu 24.04, where bubblewrap is there but may not make a namespace. */
function breakBubblewrap({ env }) {
  const real = "PATH=/usr/bin exec bwrap";
  const script = `case "$1" in --help|--version) ${real} "$1";; esac\necho "${CAUSE}" >&2; exit 1`;
  rmSync(join(env.PATH, "bwrap"));
  writeFileSync(join(env.PATH, "bwrap"), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
}

test("where bubblewrap fails, Codex and Grok are left out, and doctor says why", async (context) => {
  const user = await hearing(context, {
    scripts: { codex: {}, grok: {}, claude: agreeing.elm, ollama: agreeing.ash },
    files: cart,
  });
  breakBubblewrap(user);
  writeFiles(user.root, { "config.yaml": "seats: { ollama: { model: llama3 } }" });
  const flags = ["--use-api-keys", "--config", join(user.root, "config.yaml"), "--json"];

  const { json, stderr } = await user.tribunal("panel", QUESTION, "--quick", ...flags);
  const doctor = await user.tribunal("doctor", ...flags);

  expect(json.state).toBe("finished");
  const told = stderr.replace(/\s+/g, " ");
  expect(told).toMatch(/codex was left out \(blind\).*uid map.*apparmor_restrict/);
  expect(told).toMatch(/grok was left out \(unconfined\).*uid map.*unconfined: true/);
  expect([...user.requestsOf("codex"), ...user.requestsOf("grok")]).toEqual([]);
  for (const name of ["codex", "grok"]) {
    const seat = doctor.json.seats.find((seat) => seat.name === name);
    expect(seat).toMatchObject({ ready: false, fix: expect.stringContaining(CAUSE) });
  }
});

test("Codex does not vote if its sandbox fails once the call has begun", async (context) => {
  const read = (snapshot) => {
    breakBubblewrap(user);
    return [profiles.codex.read(join(snapshot, "src/cart.js"))];
  };
  const user = await hearing(context, {
    scripts: { codex: agreeing.elm, ollama: agreeing.ash },
    toolCalls: { codex: read },
    files: cart,
  });

  const flags = [...seatFlags("codex"), "--seat", API_SEAT, "--quick", "--json"];
  const { json } = await user.tribunal("panel", QUESTION, ...flags);

  const message = expect.stringContaining(CAUSE);
  const next = expect.stringContaining("apparmor_restrict_unprivileged_userns=0");
  expect(json).toMatchObject({ state: "paused", failures: [{ kind: "blind", message, next }] });
});

test("Grok sits without a sandbox only when the user's config allows it", async (context) => {
  const user = await hearing(context, {
    scripts: { grok: agreeing.elm, ollama: agreeing.ash },
    files: cart,
  });
  breakBubblewrap(user);
  writeFiles(user.root, { "config.yaml": "seats: { grok: { unconfined: true } }" });
  const seats = [...seatFlags("grok"), "--seat", API_SEAT];
  const allowed = [...seats, "--config", join(user.root, "config.yaml"), "--json"];

  const refused = await user.tribunal("panel", QUESTION, ...seats);

  expect(refused.stderr).toContain("cannot sit (unconfined)");
  expect(user.requests).toEqual([]);
  expect((await user.tribunal("panel", QUESTION, "--quick", ...allowed)).json.state).toBe(
    "finished",
  );
  const [grok] = (await user.tribunal("doctor", ...allowed)).json.seats;
  expect(grok).toMatchObject({ ready: true, fence: expect.stringMatching(/^unconfined.*uid map/) });
});
