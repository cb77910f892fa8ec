import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";
import which from "which";
import { parse } from "yaml";
import { scratch } from "./scratch.js";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const action = parse(readFileSync(join(root, "action.yml"), "utf8"));

const cacheStep = action.runs.steps.find(({ uses }) => uses?.startsWith("actions/cache/restore"));
const cachedFolder = cacheStep.with.path.split("/").at(-1);

/**
 * Starts the review step of action.yml as a runner would, for a pull request into main. The folder
 * `cache` stands in for the runner's cache.
 */
export function startStep({ cwd, env, cache }, given, event = { GITHUB_BASE_REF: "main" }) {
  const defaults = Object.entries(action.inputs).map(([name, input]) => [
    name,
    input.default ?? "",
  ]);
  const inputs = JSON.stringify({ ...Object.fromEntries(defaults), ...given });
  const step = action.runs.steps.find(({ id }) => id === "review");
  const temp = scratch({ output: "", summary: "" });
  if (cache) symlinkSync(cache, join(temp, cachedFolder));
  const child = spawn(which.sync("bash"), ["--noprofile", "--norc", "-ec", step.run], {
    cwd,
    env: {
      ...env,
      ...event,
      ...Object.fromEntries(
        Object.entries(step.env).map(([name, value]) => [
          name,
          value.includes("github.token")
            ? "token-of-a-workflow"
            : value.replace(/\$\{\{ toJSON\(inputs\) \}\}/, () => inputs),
        ]),
      ),
      RUNNER_TEMP: temp,
      GITHUB_ACTION_PATH: root,
      GITHUB_OUTPUT: join(temp, "output"),
      GITHUB_STEP_SUMMARY: join(temp, "summary"),
    },
  });

  const streams = [text(child.stdout), text(child.stderr)];
  const done = Promise.all([once(child, "close"), ...streams]).then(([[code], stdout, stderr]) => {
    const lines = readFileSync(join(temp, "output"), "utf8").split("\n").slice(0, -1);
    return {
      code,
      log: stdout + stderr,
      commands: [...commandsIn(stdout), ...commandsIn(stderr)],
      outputs: Object.fromEntries(lines.map((line) => line.split(/=(.*)/, 2))),
      summary: readFileSync(join(temp, "summary"), "utf8"),
    };
  });
  return { child, done };
}

export const runStep = (...args) => startStep(...args).done;

/** The lines that a runner would obey. */
function* commandsIn(log) {
  let awaited;
  for (const line of log.split(/\r\n?|\n/).map((raw) => raw.trim())) {
    if (awaited) awaited = line === awaited ? undefined : awaited;
    else if (line.startsWith("::stop-commands::")) awaited = `::${line.split("::")[2]}::`;
    else if (line.startsWith("::") || line.includes("##[")) yield line;
  }
}
