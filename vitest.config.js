import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

/** Suites that need more than Node and git, or more than two minutes, run by their own command. */
const separate = ["contract", "vendors", "browser", "faults"];

/** What a user types or an agent calls. Nearly each of these tests starts the built command. */
const commands = ["cli", "mcp", "setup", "eval"].map((name) => `test/${name}/**/*.test.js`);

// Tests start thousands of processes, and what each start costs grows with the worker's memory.
process.env.MALLOC_ARENA_MAX ??= "1";

const shared = {
  // No test mocks a module.
  isolate: false,
  execArgv: ["--no-opt", "--single-threaded-gc"],
  server: { deps: { external: [/\/dist\//] } },
  testTimeout: 60_000,
  hookTimeout: 60_000,
};

export default defineConfig({
  test: {
    // One more than the cores, since a test often waits for the disk or for a process.
    maxWorkers: availableParallelism() + 1,
    projects: [
      {
        test: {
          ...shared,
          name: "core",
          include: ["test/**/*.test.js"],
          exclude: [...commands, ...separate.map((name) => `test/${name}/**`)],
        },
      },
      { test: { ...shared, name: "commands", include: commands } },
      ...separate.map((name) => ({
        test: {
          name,
          include: [`test/${name}/*.test.js`],
          testTimeout: 300_000,
          hookTimeout: 1_200_000,
        },
      })),
    ],
  },
});
