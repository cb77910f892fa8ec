/** Imports point down this list, never up. */
const layers = [
  "cli/|mcp/|action/|index\\.ts",
  "eval/",
  "setup/|post/",
  "runs/",
  "config/",
  "protocols/",
  "options/",
  "findings/|github/|report/",
  "hearing/",
  "seats/",
  "evidence/",
  "ledger/|brief/",
  "system/",
];

const within = (folders) => `^src/(${folders.join("|")})`;

export default {
  forbidden: [
    ...layers.slice(1).map((layer, index) => ({
      name: "imports-point-down",
      severity: "error",
      from: { path: within([layer]) },
      to: { path: within(layers.slice(0, index + 1)) },
    })),
    {
      name: "rules-do-no-io",
      severity: "error",
      from: {
        path: within(["ledger/", "brief/", "protocols/"]),
        pathNot: "/(prepare|read-[a-z-]+)\\.ts$",
      },
      to: { dependencyTypes: ["core"], pathNot: "^path$" },
    },
    {
      name: "no-cycles",
      severity: "error",
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ["type-only", "dynamic-import"] } },
    },
  ],
  options: { includeOnly: ["^src/", "^[a-z_/]+$"], tsPreCompilationDeps: true },
};
