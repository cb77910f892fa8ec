import type { Command } from "commander";
import { commonOptions } from "../../options/common.ts";
import { demo } from "../../setup/demo/demo.ts";
import { outputFlags, withFlags } from "../flags.ts";
import { watchRun } from "../watch-run.ts";

const flags = {
  cwd: { ...commonOptions.cwd, help: "your own edited copy of the example project" },
  ...outputFlags,
  out: commonOptions.out,
};

export function define(command: Command): void {
  command
    .description("Run the real engine over an example project, with stored model-written answers.")
    .argument("[name]", "panel, review, again, committee, duel, or a debate mode", "panel");

  withFlags(command, flags, (given, name: string) => {
    const { cwd, out } = given;
    return watchRun(given, ({ signal, onEvent }) => demo(name, { cwd, out, signal, onEvent }), [
      ["See another demo", `tribunal demo ${name === "review" ? "panel" : "review"}`],
      ["Set it up in your own project", "tribunal init"],
    ]);
  });
}
