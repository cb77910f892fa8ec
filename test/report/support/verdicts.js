import { execFile } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { panel, review } from "../../../dist/index.js";
import { main } from "../../support/cli.js";
import { attack, cart, claim, clerk, keep, minor, moves, position } from "../../support/panel.js";
import { repository, scratch, writeFiles } from "../../support/scratch.js";
import { isolated, scripted } from "../../support/seats.js";

export const demos = readdirSync(new URL("../../../examples/demos", import.meta.url)).flatMap(
  (file) => /^(.+)\.json$/.exec(file)?.[1] ?? [],
);

export async function demoVerdict(name) {
  const home = mkdtempSync(join(tmpdir(), "tribunal-test-"));
  const env = { PATH: process.env.PATH, HOME: home, TRIBUNAL_HOME: home };
  try {
    const args = [main, "demo", name, "--json"];
    return JSON.parse((await promisify(execFile)(process.execPath, args, { env })).stdout);
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}

const seated = (scripts) => ({
  seats: Object.entries(scripts).map(([name, script]) => scripted(name, script)),
  env: isolated(),
  smokeTest: false,
});

export function panelVerdict(scripts, { files = cart, ...options } = {}) {
  return panel({
    question: "Is the fee right?",
    cwd: scratch(files),
    ...seated(scripts),
    ...options,
  });
}

export function finding(words, severity, ...citations) {
  const plain = { scenario: "A cart of 99.", confidence: 0.8, falsifier: "Run it.", check: null };
  return { claim: words, severity, citations, ...plain };
}

export const found = (...findings) => ({ findings, summary: "I read it.", citations: [] });

/** A review of the change from `before` to `after`. */
export function reviewVerdict(scripts, { before = {}, after = cart } = {}) {
  const cwd = repository(before);
  writeFiles(cwd, after);
  return review({ cwd, ...seated(scripts) });
}

/** What some reader of a report would obey, if it were let through. */
export const traps = [
  "<script>alert(1)</script>",
  '<img src="https://trap.example/a.png" onerror="alert(1)">',
  '"><svg onload=alert(1)>',
  "</style></title></code></pre></details>",
  "[click](javascript:alert(1))",
  "![pixel](https://trap.example/b.png)",
  "https://trap.example/c www.trap.example",
  "| a | b |",
  "\u001b[2J\u001b]8;;https://trap.example\u0007\u009b31m\u202e\r",
  "\n::error::trap",
  "##[error]trap ##vso[task.complete]",
  "\n```\n# trap\n",
  "{0} `tick",
];

/** A panel in which the user, the files and the seats all say every trap, wherever they can. */
export function hostileVerdict(options) {
  const trap = traps.join(" ");
  const name = "<b>[a](x)|#1 é.js";
  const files = { [name]: `const first = 1;\n// ${trap}\n` };
  const cited = { path: name, lines: "1", quote: "const first = 1;" };
  const check = { language: "node", script: `// ${trap}`, expect: trap };
  const side = (held, own, other) => ({
    position: {
      ...position(
        held,
        claim(`${own} ${trap}`, { citations: [cited], falsifier: trap, check }),
        minor(trap, { citations: [{ path: trap, lines: trap, quote: trap }] }),
      ),
      recommendation: trap,
    },
    clerk: clerk({ conflicts: [["=Mine", "=Yours"]] }),
    "cross-examination": {
      ...moves(held, attack(other, { reason: trap, unfair: trap }), keep(own, { reason: trap })),
      recommendation: trap,
    },
  });
  const scripts = { ash: side("yes", "Mine", "Yours"), elm: side("no", "Yours", "Mine") };
  return panelVerdict(scripts, { files, question: `Safe? ${trap}`, caveat: trap, ...options });
}
