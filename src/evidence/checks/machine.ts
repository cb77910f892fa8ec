import { readFileSync } from "node:fs";
import { delimiter, dirname, join, parse } from "node:path";
import which from "which";
import { inspect, pathWithin, realPath } from "../../system/paths.ts";
import { runProcess } from "../../system/process.ts";
import { findDependencies } from "./dependencies.ts";
import { searchPath } from "./toolchain.ts";
import type { Surroundings } from "./workspace.ts";

/** What a script will find. */
export interface Machine {
  node?: string;
  python?: string;
  /** Other programs on the PATH. */
  tools: string[];
  /** The folders of installed dependencies, from the project's root. */
  installed: string[];
  /** The TypeScript tools in node_modules. Nothing, if the project has no TypeScript. */
  typescript?: string[];
}

const TOOLS = [
  ...[
    "npm",
    "pnpm",
    "yarn",
    "bun",
    "deno",
    "tsc",
    "tsx",
    "pytest",
    "go",
    "cargo",
    "java",
    "mvn",
    "gradle",
  ],
  ...["dotnet", "ruby", "php", "perl", "swift", "gcc", "clang", "make", "cmake", "git", "jq"],
];
const VERSION_MS = 5000;
const UNKNOWN = "(version unknown)";

/** It needs no permission to run scripts, so it starts no program that the project holds. */
export async function surveyMachine({ snapshot, env, ...given }: Surroundings): Promise<Machine> {
  const project = realPath(given.project) ?? given.project;
  const { paths } = snapshot.source;
  const found = findDependencies(project, paths);
  const folders = searchPath(env, project, found);
  const isOutside = (path: string) => pathWithin(project, path) === undefined;
  const find = (name: string, among: string[]) =>
    which.sync(name, { path: among.join(delimiter), nothrow: true });

  const versionOf = async (...names: string[]) => {
    const first = (among: string[]) => names.map((name) => find(name, among)).find(Boolean);
    const program = first(folders.filter(isOutside)) ?? first(folders);
    if (!program || isPlaceholder(program)) return undefined;
    if (!isOutside(program)) return UNKNOWN;
    if (realPath(program) === realPath(process.execPath)) return process.versions.node;
    const signal = AbortSignal.timeout(VERSION_MS);
    const launch = { command: program, args: ["--version"], cwd: parse(project).root, env, signal };
    // A version manager's shim may be slow, or know no version outside the project.
    return /\d+\.\d+\.\d+/.exec((await runProcess(launch)).stdout)?.[0] ?? UNKNOWN;
  };
  const virtualenv = found.find(
    ({ kind, path }) => kind === "virtualenv" && dirname(path) === project,
  );
  const [node, python] = await Promise.all([
    versionOf("node"),
    (virtualenv && pythonOf(virtualenv.origin)) ?? versionOf("python3", "python"),
  ]);

  const bins = found
    .filter(({ kind }) => kind === "node")
    .map(({ origin }) => join(origin, ".bin"));
  return {
    node,
    python,
    tools: TOOLS.filter((name) => find(name, folders)),
    installed: found.map(({ path }) => pathWithin(project, path) ?? "node_modules"),
    typescript: paths.some((path) => /(?<!\.d)\.[cm]?tsx?$/.test(path))
      ? ["tsx", "tsc", "esbuild"].filter((name) => bins.some((bin) => inspect(join(bin, name))))
      : undefined,
  };
}

/** Without developer tools, Apple's python3 only opens a window that offers to install them. */
function isPlaceholder(program: string): boolean {
  const tools = ["/Library/Developer/CommandLineTools", "/Applications/Xcode.app"];
  return process.platform === "darwin" && program === "/usr/bin/python3" && !tools.some(inspect);
}

function pythonOf(virtualenv: string): string | undefined {
  const settings = join(virtualenv, "pyvenv.cfg");
  if (!inspect(settings)?.isFile()) return undefined;
  return /^version(?:_info)? *= *(\d+\.\d+(?:\.\d+)?)/m.exec(readFileSync(settings, "utf8"))?.[1];
}

/** For a prompt. It holds no word of the project's own but the names of known folders. */
export function describeMachine({ node, python, tools, installed, typescript }: Machine): string {
  const kinds = [...new Set(installed.map((path) => parse(path).base))];
  const lines = [
    node
      ? `Node ${node}. A node script may \`import\` or \`require\` by path from the root, as in \`await import("./src/cart.js")\`.`
      : "No Node.",
    node && typescript && typeScriptAdvice(node, typescript),
    python
      ? `Python ${python}. The root and \`src/\` are on its path: for \`src/shop/cart.py\`, write \`from shop.cart import total\`.`
      : "No Python.",
    tools.length > 0 ? `Also on the PATH: ${tools.join(", ")}.` : "No other toolchain.",
    kinds.length > 0
      ? `The project's dependencies are installed, in ${kinds.join(" and ")}. No more can be.`
      : "The project has no node_modules, vendor folder or virtualenv, and nothing can be installed.",
    "The copy has no git history. Temporary files belong in it, or in $TMPDIR.",
  ];
  return ["What a script will find:", ...lines.filter(Boolean)].join("\n- ");
}

function typeScriptAdvice(node: string, tools: string[]): string {
  const [major = 0, minor = 0] = node.split(".").map(Number);
  const stripsTypes = major > 23 || (major === 23 && minor >= 6) || (major === 22 && minor >= 18);
  const direct = stripsTypes
    ? "This Node imports a `.ts` file directly, if the file has no enum or JSX and its own imports end in `.ts`."
    : "This Node cannot import TypeScript directly.";
  const ways: Record<string, string> = {
    tsx: "write a `.mts` file and run it with `node --import tsx`",
    tsc: "build first, with the project's build script or `node_modules/.bin/tsc`, and import the output",
    esbuild: "bundle the file with `node_modules/.bin/esbuild`, and import the output",
  };
  const way = ways[tools[0] ?? ""];
  return way
    ? `${direct} In an sh script you can ${way}.`
    : `${direct} The project has no compiler installed.`;
}
