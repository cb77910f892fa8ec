import { execFile, execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { rgPath } from "@vscode/ripgrep";
import which from "which";
import { cliSeat } from "../../../src/seats/cli/cli-seat.ts";
import { hasInEnvironment, withDescendants } from "../../../src/system/process-table.ts";
import { main } from "../../support/main.js";
import { mockApi } from "../../support/mock-api.js";
import { writeFiles } from "../../support/scratch.js";
import { installed } from "./install.js";
import { profiles } from "./profiles.js";

const programs = ["git", "sh", "bash", "env", "cat", "touch", "sleep", "bwrap"];

const schema = {
  type: "object",
  properties: { sum: { type: "number" } },
  required: ["sum"],
  additionalProperties: false,
};

/**
 * A user's machine in a scratch folder: a home, a PATH that holds only `clis` and a few basic
 * programs, dummy keys, a project with `files`, and a mock API that follows `script` (see
 * `mockApi`). Nothing of the real environment is in it. `context` is the running test's.
 *
 *     const { tribunal, requests } = await machine(context, { clis: ["codex", "claude"], script });
 *     const { code, stdout } = await tribunal("panel", "Ship it?", ...seatFlags("codex", "claude"));
 */
export async function machine(context, { clis, script, files = {} }) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "tribunal-vendor-")));
  const [home, bin, temp, project] = ["home", "bin", "temp", "project"].map((name) => {
    mkdirSync(join(root, name));
    return join(root, name);
  });
  const { api, requests } = await modelApi(script);
  context.onTestFinished(() => {
    api.close();
    // A CLI that a test starts without Tribunal has nobody else to end its helpers.
    for (const pid of processesOf(home)) spawnSync("sh", ["-c", `kill -KILL ${pid}`]);
    // Snapshots are read-only.
    execFileSync("chmod", ["-R", "u+w", root]);
    rmSync(root, { recursive: true, force: true, maxRetries: 3 });
  });

  const env = { HOME: home, PATH: bin, TMPDIR: temp, DO_NOT_TRACK: "1" };
  // The mock turns proxied requests away, so whatever else a CLI calls stays on this machine.
  Object.assign(env, { HTTP_PROXY: api.url, HTTPS_PROXY: api.url, NO_PROXY: "127.0.0.1" });
  env.OLLAMA_HOST = `${api.url}/ollama/v1`;
  symlinkSync(process.execPath, join(bin, "node"));
  for (const name of programs) symlinkSync(which.sync(name), join(bin, name));
  // opencode would download its own.
  symlinkSync(rgPath, join(bin, "rg"));
  for (const cli of clis) {
    await link(cli, { home, bin });
    // The path tells the mock who is calling.
    writeFiles(home, profiles[cli].home(`${api.url}/${cli}`));
    Object.assign(env, profiles[cli].env(`${api.url}/${cli}`));
  }
  writeFiles(project, files);

  return {
    root,
    home,
    project,
    env,
    url: api.url,
    requests,
    ask: (cli, request, spec) => ask({ cli, ...spec }, env, { cwd: project, ...request }),
    run: (command, ...args) => run(command, args, project, env),
    tribunal: (...args) => run("node", [main, ...args], project, env),
    survivors: () => survivors(home),
  };
}

/** The flags that seat these CLIs, each with its profile's model and dummy key. */
export function seatFlags(...clis) {
  return ["--use-api-keys", ...clis.flatMap((cli) => ["--seat", `${cli}:${profiles[cli].model}`])];
}

/** Keeps the calls that Grok makes for a session's title away from the script. */
async function modelApi(script) {
  const requests = [];
  const replyTo = (request) => {
    if (request.tools.includes("session_title")) return { text: "A title" };
    const count = requests.push(Object.assign(request, { caller: request.path.split("/")[1] }));
    return Array.isArray(script) ? script[Math.min(count, script.length) - 1] : script(request);
  };
  return { api: await mockApi(replyTo, { models: [profiles.grok.model] }), requests };
}

/** The ids of the processes that were started with this home. Linux only. */
function processesOf(home) {
  return withDescendants(({ pid }) => hasInEnvironment(pid, `HOME=${home}`)).map(({ pid }) => pid);
}

/** On a busy machine, a process that was killed takes a moment to go. */
async function survivors(home) {
  for (let tries = 0; tries < 50 && processesOf(home).length > 0; tries++) await sleep(100);
  return processesOf(home);
}

async function link(cli, { home, bin }) {
  const release = await installed(cli);
  symlinkSync(join(release, "node_modules", ".bin", cli), join(bin, cli));

  // These two would unpack some 200 MB into every new home.
  const unpacked = { grok: ".grok/bin", copilot: ".cache/copilot" }[cli];
  if (!unpacked) return;
  mkdirSync(dirname(join(home, unpacked)), { recursive: true });
  symlinkSync(join(release, "home", unpacked), join(home, unpacked));
}

function ask(spec, env, request) {
  const { model } = profiles[spec.cli];
  const seat = cliSeat(
    { kind: "cli", name: spec.cli, family: "any", model, useApiKeys: true, ...spec },
    env,
  );
  return seat.ask({
    step: "sum",
    prompt: "What is 40 + 2? Answer as JSON.",
    schema,
    reads: true,
    files: [],
    signal: AbortSignal.timeout(240_000),
    onActivity() {},
    onSpawn() {},
    ...request,
  });
}

function run(command, args, cwd, env) {
  return new Promise((resolve) => {
    const done = (error, stdout, stderr) =>
      resolve({
        code: error ? error.code : 0,
        stdout,
        stderr,
        get json() {
          return JSON.parse(stdout);
        },
      });
    execFile(command, args, { cwd, env, maxBuffer: 2 ** 26 }, done).stdin.end();
  });
}
