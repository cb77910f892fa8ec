/** Imports point down this list, never up. */
const layers = [
  "cli/|mcp/|action/|index\\.ts",
  "eval/",
  "setup/",
  "runs/",
  "protocols/",
  "report/",
  "hearing/",
  "config/",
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
      from: { path: within(["ledger/", "brief/", "protocols/"]) },
      to: { dependencyTypes: ["core"], pathNot: "^path$" },
    },
    {
      name: "no-cycles",
      severity: "error",
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ["type-only"] } },
    },
  ],
  options: { includeOnly: ["^src/", "^[a-z_/]+$"], tsPreCompilationDeps: true },
};
