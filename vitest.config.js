import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

/** Suites that need more than Node and git, or more than two minutes, run by their own command. */
const separate = ["contract", "vendors", "browser", "faults"];

export default defineConfig({
  test: {
    // One more than the cores, since a test often waits for the disk or for a process.
    maxWorkers: availableParallelism() + 1,
    projects: [
      {
        test: {
          name: "core",
          include: ["test/**/*.test.js"],
          exclude: [...separate.map((name) => `test/${name}/**`), "**/node_modules/**"],
          // No test mocks a module, and most wait for the processes that they start.
          isolate: false,
          execArgv: ["--no-opt", "--single-threaded-gc"],
          // Node loads the built code itself, which is faster and keeps a worker small to fork.
          server: { deps: { external: [/\/dist\//] } },
          testTimeout: 60_000,
          hookTimeout: 60_000,
        },
      },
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
