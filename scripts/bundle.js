// The command is bundled, since Node takes longer to find and load its 400 modules than a run
// takes for all its own work. The library stays as `tsc` writes it.
import { build } from "rolldown";
import license from "rollup-plugin-license";

// Rolldown's own command lists every chunk on stdout, where `npm pack` must print only a name.
await build({
  input: { tribunal: "src/cli/main.ts", action: "src/action/main.ts" },
  platform: "node",
  // It finds its program beside itself.
  external: ["@vscode/ripgrep"],
  // Its default build loads its parts in a way that no bundler can follow.
  resolve: { alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" } },
  output: { dir: "dist/bin", cleanDir: true, comments: false },
  plugins: [license({ thirdParty: { output: "dist/bin/LICENSES.txt" } })],
});
