import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readFile, rename, rm } from "node:fs/promises";
import { tmpdir, userInfo } from "node:os";
import { dirname, join } from "node:path";
import { promisify } from "node:util";

const run = promisify(execFile);

export const releases = {
  codex: ["@openai/codex", "0.177.3"],
  claude: ["@anthropic-ai/claude-code", "2.1.358"],
  gemini: ["@google/gemini-cli", "0.72.0"],
  grok: ["@xai-official/grok", "1.0.41"],
  opencode: ["opencode-ai", "1.19.5"],
  qwen: ["@qwen-code/qwen-code", "0.24.4"],
  copilot: ["@github/copilot", "1.0.102"],
};

export const allClis = Object.keys(releases);

const cache = join(tmpdir(), `tribunal-vendor-clis-${userInfo().uid}`);
const installs = new Map();

/** The folder that holds a CLI's pinned release. It is installed from npm on first use. */
export function installed(cli) {
  if (!installs.has(cli)) installs.set(cli, install(cli));
  return installs.get(cli);
}

async function install(cli) {
  const [name, version] = releases[cli];
  const folder = join(cache, `${cli}-${version}`);
  if (existsSync(folder)) return folder;

  // A folder gets its name only when it is whole, so a broken install is never reused.
  await mkdir(cache, { recursive: true, mode: 0o700 });
  const staging = await mkdtemp(`${folder}-`);
  try {
    const quiet = ["--ignore-scripts", "--no-audit", "--no-fund", "--engine-strict=false"];
    await run("npm", ["install", "--prefix", staging, ...quiet, `${name}@${version}`]);
    await unpack(join(staging, "node_modules", name), join(staging, "home"));
    if (cli === "copilot") await unpackCopilot(staging);
    await rename(staging, folder);
  } catch (error) {
    // Another worker may have been faster.
    if (!existsSync(folder)) throw error;
  } finally {
    await rm(staging, { recursive: true, force: true });
  }
  return folder;
}

/** Some packages put their binary in place with a script, which must not see the real home. */
async function unpack(cwd, home) {
  await mkdir(home);
  const { scripts } = JSON.parse(await readFile(join(cwd, "package.json"), "utf8"));
  const env = { PATH: process.env.PATH, HOME: home };
  if (scripts?.postinstall) await run("sh", ["-c", scripts.postinstall], { cwd, env });
}

/** It unpacks itself at its first start, which two tests must not do at once. */
async function unpackCopilot(release) {
  const env = { PATH: dirname(process.execPath), HOME: join(release, "home") };
  const launcher = join(release, "node_modules", ".bin", "copilot");
  await run(launcher, ["--version", "--no-auto-update"], { cwd: release, env });
}
