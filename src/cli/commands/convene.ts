import type { Command } from "commander";
import { loadDeclaration, optionsOf, ProtocolName } from "../../protocols/catalog.ts";
import { outputFlags, withFlags, yesFlag } from "../flags.ts";

/** The command of any protocol, from its declaration. */
export async function define(command: Command): Promise<void> {
  const name = ProtocolName.parse(command.name());
  const declaration = await loadDeclaration(name);
  command.description(declaration.about.description);

  withFlags(command, { ...optionsOf(declaration), ...yesFlag, ...outputFlags }, async (given) => {
    // Only now, so that this command's --help is quick too.
    const { convene } = await import("../../runs/convene.ts");
    const { watchRun } = await import("../watch-run.ts");
    const isStdin = given.question === "-" && given.briefFile === undefined;
    const stdin = isStdin ? { question: undefined, briefFile: "-" } : {};
    await watchRun(given, (watcher) => convene(name, { ...given, ...stdin, ...watcher }));
  });
}
