import { Command } from "commander";
import { protocolList, protocolNames } from "../protocols/list.ts";
import { ownVersion } from "../system/package.ts";

type Definition = (command: Command) => void | Promise<void>;
type Entry = [summary: string, load: () => Promise<{ define: Definition }>];

const convening = protocolNames.map((name): [string, Entry] => [
  name,
  [protocolList[name].summary, () => import("./commands/convene.ts")],
]);

/** A command is loaded only when it is named, so that --help stays instant. */
const groups: Record<string, Record<string, Entry>> = {
  "Convene:": Object.fromEntries(convening),
  "Runs:": {
    runs: ["list the stored runs, newest first", () => import("./commands/runs.ts")],
    show: ["print a run's verdict", () => import("./commands/show.ts")],
    resume: ["go on with a paused or interrupted run", () => import("./commands/resume.ts")],
    answer: ["hand in a manual seat's answer", () => import("./commands/answer.ts")],
    wait: ["follow a detached run to its end", () => import("./commands/wait.ts")],
    cancel: ["stop a run", () => import("./commands/cancel.ts")],
  },
  "After a verdict:": {
    dismiss: ["record that a finding is not to block", () => import("./commands/dismiss.ts")],
    amend: ["add a fact, or ask a follow-up", () => import("./commands/amend.ts")],
    post: ["post a review on a GitHub pull request", () => import("./commands/post.ts")],
    decide: ["record what you decided", () => import("./commands/decide.ts")],
    retro: ["look back at decisions and at the models", () => import("./commands/retro.ts")],
  },
  "Check and measure:": {
    verify: ["check the citations of a text or a verdict", () => import("./commands/verify.ts")],
    eval: ["score Tribunal against its own seats", () => import("./commands/eval.ts")],
  },
  "Set up:": {
    demo: ["see a run, with no key or network", () => import("./commands/demo.ts")],
    init: ["choose your seats, and set up the rest", () => import("./commands/init.ts")],
    doctor: [
      "see which seats work, and how to mend the rest",
      () => import("./commands/doctor.ts"),
    ],
    scout: ["print a prompt that finds what deserves a panel", () => import("./commands/scout.ts")],
    install: ["give an agent the skills", () => import("./commands/install.ts")],
    mcp: ["serve an agent over MCP, on stdio", () => import("./commands/mcp.ts")],
  },
};

export function buildProgram(): Command {
  const program = new Command("tribunal")
    .description(
      "Put a change or a hard question to models from different vendors. Every quote\n" +
        "is checked, scripts are run, and the verdict keeps the dissent.",
    )
    .version(ownVersion())
    .helpCommand(false)
    .exitOverride()
    .configureOutput({ outputError: () => {} })
    .addHelpText(
      "after",
      "\nStart with `tribunal demo`. It needs no key and no network. Then `tribunal init`.",
    )
    .hook("preSubcommand", (_, command) => defineCommand(command));

  for (const [heading, commands] of Object.entries(groups)) {
    program.commandsGroup(heading);
    for (const [name, [summary]] of Object.entries(commands))
      program.command(name).summary(summary);
  }
  return program;
}

/** Gives a command its arguments, flags and action. */
export async function defineCommand(command: Command): Promise<void> {
  const [, load] =
    Object.values(groups)
      .map((group) => group[command.name()])
      .find(Boolean) ?? [];
  await (await load?.())?.define(command);
}
