import { withRunner } from "../../../src/evidence/checks/runner.ts";
import { repository, scratch, writeFiles } from "../../support/scratch.js";
import { snapshotOf } from "../../support/snapshot.js";

export async function run(language, script, { project = scratch(), ...options } = {}) {
  const snapshot = options.snapshot ?? (await snapshotOf(project));
  const settings = { snapshot, project, sandboxed: true, env: process.env, ...options };
  return withRunner(settings, (runner) => runner.run({ language, script }));
}

export function shop() {
  const project = repository({
    ".gitignore": "node_modules\n.venv\n",
    "package.json": '{ "type": "module" }',
    "AGENTS.md": "Be brief.",
    "src/cart.js": 'import rate from "rate"; export const total = (net) => net * rate;',
    "src/shop/cart.py": "def total(net): return net * 2",
  });
  writeFiles(project, { "node_modules/rate/index.js": "module.exports = 2;" });
  return project;
}
