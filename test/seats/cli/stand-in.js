import { readFileSync } from "node:fs";
import { join } from "node:path";
import { cliSeat, cliTerms } from "../../../src/seats/cli/cli-seat.ts";
import { inspectCli } from "../../../src/seats/cli/inspect.ts";
import { programs, seatRequest } from "../../support/programs.js";
import { scratch } from "../../support/scratch.js";

export const print = ({ stdout = "", stderr = "" }) =>
  `process.stdout.write(${JSON.stringify(stdout)}); process.stderr.write(${JSON.stringify(stderr)});`;

/** A stand-in for a CLI, which notes how it was started and then runs `source`. */
export function standIn(cli, source, { env: extra, home, file = cli, ...spec } = {}) {
  const notes = join(scratch(), "notes.json");
  const PATH = programs({
    [file]: `
      const fs = require("fs");
      const args = process.argv.slice(2);
      if (args[0] === "--version") return console.log("${cli} 9.8.7 (stable)");
      if (args[0] === "sandbox") return;
      const prompt = fs.readFileSync(args[0] === "--prompt-file" ? args[1] : 0, "utf8");
      const seen = { args, prompt, env: process.env, cwd: process.cwd() };
      fs.writeFileSync(${JSON.stringify(notes)}, JSON.stringify(seen));
      ${source}`,
  });
  const env = { PATH, HOME: scratch(home), ...extra };
  // No sandbox is on this PATH.
  const open = cli === "grok" && { unconfined: true };
  const fullSpec = {
    kind: "cli",
    name: cli,
    family: "any",
    cli,
    useApiKeys: false,
    ...open,
    ...spec,
  };
  return {
    env,
    seat: cliSeat(fullSpec, env),
    ask: (request) => cliSeat(fullSpec, env).ask(seatRequest(request)),
    inspect: () => inspectCli(fullSpec, env),
    terms: () => cliTerms(fullSpec, env),
    seen: () => JSON.parse(readFileSync(notes, "utf8")),
  };
}
