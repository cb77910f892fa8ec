import { Argument, type Command, InvalidArgumentError } from "commander";
import { onOff } from "../../options/kinds.ts";
import { inert } from "../../report/inert.ts";
import { findLauncher } from "../../seats/cli/launcher.ts";
import {
  type Agent,
  agents,
  type Installation,
  installSkills,
} from "../../setup/install/install.ts";
import { jsonFlag, withFlags } from "../flags.ts";
import { printJson } from "../output.ts";

const flags = {
  project: {
    ...onOff,
    flag: "--project",
    help: "for the working folder, not for all your projects",
  },
  remove: { ...onOff, flag: "--remove", help: "take them away again" },
  ...jsonFlag,
};

export function define(command: Command): void {
  command
    .description(
      "Add Tribunal's skills to an agent: one folder for each, and nothing else. " +
        "A skill that you changed is never overwritten or removed.",
    )
    .addArgument(new Argument("<agent>", agents.join(", ")).argParser(agentNamed));

  withFlags(command, flags, ({ project, remove, json }, agent: Agent) => {
    const done = installSkills({ agent, remove, project: project ? "." : undefined });
    if (json) printJson(done);
    else process.stdout.write(inert(account(done, remove)));
    if (!remove && !findLauncher("tribunal", process.env)) process.stderr.write(NOT_ON_PATH);
  });
}

const NOT_ON_PATH =
  "The skills run `tribunal`, which is not on your PATH. The README says how to install it.\n";

function agentNamed(word: string): Agent {
  const agent = agents.find((known) => known === word.toLowerCase());
  if (agent) return agent;
  throw new InvalidArgumentError(`The agents are ${agents.join(", ")}.`);
}

function account({ agent, folder, skills }: Installation, isRemoval = false): string {
  const lines = skills.map(
    (skill) => `  ${skill.name.padEnd(17)}${skill.result}${"why" in skill ? `: ${skill.why}` : ""}`,
  );
  const hasKept = skills.some(({ result }) => result === "kept");
  const example = `${agent === "codex" ? "$" : "/"}tribunal-review my branch`;
  const hints = [
    hasKept && "To have Tribunal's text of a skill that was kept, move its folder away first.",
    `In a new session, type: ${example}`,
  ];
  return `${[folder, ...lines, ...(isRemoval ? [] : hints)].filter(Boolean).join("\n")}\n`;
}
