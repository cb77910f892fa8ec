import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { isMap, parseDocument } from "yaml";
import { usersConfigPath } from "../../config/config.ts";
import { makeFolder } from "../../hearing/store.ts";
import { scriptsAnswerPath } from "../../runs/remembered.ts";
import { messageOf, systemCode, TribunalError } from "../../system/error.ts";
import { shipped } from "../../system/package.ts";
import { withoutPasteMarks } from "../../system/pasted.ts";
import { typedText } from "../../system/text-file.ts";
import { type Agent, installSkills, skillsFolder } from "../install/install.ts";

export interface Choices {
  /** Empty leaves the config as it is. */
  seats: readonly string[];
  /** Whether seats' scripts may run in the sandbox, for this project. Absent if nobody said. */
  scripts?: boolean;
  skills: readonly Agent[];
  workflow: boolean;
  /** Where the workflow finds the Action, as in OWNER/tribunal@COMMIT. */
  action?: string;
}

/** One thing that `init` would write. */
export interface Step {
  path: string;
  what: string;
  /** Absent where there is nothing to do. It may return more to say. */
  write?(): string[] | undefined;
}

export const ACTION = /^[\w.-]+\/[\w.-]+@[\w./-]+$/;

const NO_ACTION = "OWNER/tribunal@COMMIT";

export function stepsFor(choices: Choices, project: string, env: NodeJS.ProcessEnv): Step[] {
  const { seats, scripts, skills, workflow, action } = choices;
  return [
    ...(seats.length > 0 ? [seatsStep(seats, env)] : []),
    ...(scripts === undefined ? [] : [scriptsStep(scripts, project, env)]),
    ...[...new Set(skills)].map((agent) => skillsStep(agent, env)),
    ...(workflow ? [workflowStep(project, action)] : []),
  ];
}

/** Returns what the user should know afterwards. */
export function takeSteps(steps: readonly Step[]): string[] {
  return steps.flatMap(({ path, write }) => {
    try {
      return write?.() ?? [];
    } catch (cause) {
      if (!systemCode(cause)) throw cause;
      const problem = `${path} cannot be written: ${messageOf(cause)}`;
      throw new TribunalError("input", problem, "Mend that, and run this again.", { cause });
    }
  });
}

function seatsStep(seats: readonly string[], env: NodeJS.ProcessEnv): Step {
  const path = usersConfigPath(env);
  const old = existsSync(path) ? withoutPasteMarks(typedText(readFileSync(path), path)) : "";
  const setting = `defaultSeats: [${seats.join(", ")}]`;
  // As a document, so that the user's comments and their way of writing a value stay.
  const config = parseDocument(old, { schema: path.endsWith(".json") ? "json" : "failsafe" });
  const before = config.toJS()?.defaultSeats;
  if (String(before) === String(seats)) return { path, what: `already has ${setting}` };

  if (!isMap(config.contents)) Object.assign(config, { contents: config.createNode({}) });
  config.set("defaultSeats", config.createNode(seats, { flow: true }));
  const text = path.endsWith(".json")
    ? `${JSON.stringify(config, null, 2)}\n`
    : config.toString({ lineWidth: 0, flowCollectionPadding: false });
  const what = before ? `${setting}, in place of [${[before].flat().join(", ")}]` : setting;
  return { path, what, write: () => save(path, text) };
}

function scriptsStep(mayRun: boolean, project: string, env: NodeJS.ProcessEnv): Step {
  const path = scriptsAnswerPath(env, project);
  return {
    path,
    what: `seats' scripts ${mayRun ? "run in the sandbox" : "do not run"}, for ${project}`,
    write() {
      makeFolder(dirname(path));
      return save(path, mayRun ? "yes" : "no");
    },
  };
}

function skillsStep(agent: Agent, env: NodeJS.ProcessEnv): Step {
  return {
    path: skillsFolder({ agent, env }),
    what: `Tribunal's skills for ${agent}, a folder for each`,
    write: () =>
      installSkills({ agent, env }).skills.flatMap((skill) =>
        "why" in skill ? [`The skill ${skill.name} was left as it is: ${skill.why}`] : [],
      ),
  };
}

function workflowStep(project: string, action = NO_ACTION): Step {
  const path = join(project, ".github", "workflows", "tribunal.yml");
  if (existsSync(path)) return { path, what: "exists, and is left as it is" };
  const example = readFileSync(shipped("examples/github/review.yml"), "utf8");
  // Its first comment says how to install it.
  const text = example.replace(/^(#.*\n)+/, "").replaceAll(NO_ACTION, action);
  const keys = new Set(text.match(/(?<=secrets\.)\w+_API_KEY/g));
  const chores = [
    ...(action === NO_ACTION
      ? [`put Tribunal's repository and commit in place of ${NO_ACTION}`]
      : []),
    `add the repository secrets ${[...keys].join(" and ")}`,
  ];
  return {
    path,
    what: "a workflow that reviews each pull request, and bills API keys",
    write: () => save(path, text) ?? [`Before you push the workflow, ${chores.join(", and ")}.`],
  };
}

function save(path: string, text: string): undefined {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}
