import { Argument, type Command, InvalidArgumentError } from "commander";
import { type Agent, agents } from "../../setup/install/agents.ts";
import type { Installation } from "../../setup/install/install.ts";

interface Flags {
  project?: boolean;
  remove?: boolean;
  json?: boolean;
}

export function addInstall(program: Command): void {
  program
    .command("install")
    .summary("give an agent the three skills")
    .description(
      "Add the skills tribunal, duel and model-committee to an agent: one folder for each, " +
        "and nothing else. A skill that you changed is never overwritten or removed.",
    )
    .addArgument(new Argument("<agent>", agents.join(", ")).argParser(agentNamed))
    .option("--project", "for the working folder, not for all your projects")
    .option("--remove", "take them away again")
    .option("--json", "print one JSON value")
    .action(async (agent: Agent, { project, remove, json }: Flags) => {
      const { installSkills } = await import("../../setup/install/install.ts");
      const { inert } = await import("../../report/inert.ts");
      const { findLauncher } = await import("../../seats/cli/launcher.ts");

      const done = installSkills({ agent, remove, project: project ? "." : undefined });
      if (json) process.stdout.write(`${JSON.stringify(done, null, 2)}\n`);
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
  const example = `${agent === "codex" ? "$" : "/"}tribunal Should we …?`;
  const hints = [
    hasKept && "To have Tribunal's text of a skill that was kept, move its folder away first.",
    `In a new session, type: ${example}`,
  ];
  return `${[folder, ...lines, ...(isRemoval ? [] : hints)].filter(Boolean).join("\n")}\n`;
}
