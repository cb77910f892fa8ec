import type { Command } from "commander";
import { z } from "zod";
import { commaListOf, oneOf, onOff, text } from "../../options/kinds.ts";
import type { Given } from "../../options/option.ts";
import { inert } from "../../report/inert.ts";
import { doctorOptions } from "../../setup/doctor/doctor.ts";
import type { Diagnosis } from "../../setup/doctor/view.ts";
import { ACTION, type Choices, stepsFor, takeSteps } from "../../setup/init/steps.ts";
import { lookAround, type Project, surveySeats } from "../../setup/init/survey.ts";
import { howToGetTwo, seatLines, stepLines } from "../../setup/init/words.ts";
import { agents } from "../../setup/install/install.ts";
import { TribunalError } from "../../system/error.ts";
import { jsonFlag, withFlags } from "../flags.ts";
import { printJson } from "../output.ts";
import { untilInterrupted } from "../watch-run.ts";

const flags = {
  seats: { ...doctorOptions.seats, help: "make this one of your default seats" },
  smokeTest: { ...doctorOptions.smokeTest, help: "ask each seat a sum, to prove its login" },
  sandbox: {
    ...onOff,
    flag: "--run-checks",
    aliases: [{ flag: "--no-run-checks", help: "never ask about that", means: "false" }],
    help: "let seats' scripts run in the sandbox, for this project",
  },
  skills: { ...commaListOf(oneOf(agents)), flag: "--skills <agent>", help: agents.join(", ") },
  workflow: { ...onOff, flag: "--workflow", help: "add a GitHub workflow to this project" },
  action: {
    ...text,
    schema: z.string().regex(ACTION),
    wanted: "a repository and a commit, as in OWNER/tribunal@COMMIT",
    flag: "--action <repo@commit>",
    help: "add the workflow, with the Action from here",
  },
  cwd: doctorOptions.cwd,
  yes: { ...onOff, flag: "-y, --yes", help: "ask nothing, and write what was found or given" },
  dryRun: { ...onOff, flag: "--dry-run", help: "show what would be written, and write nothing" },
  ...jsonFlag,
};

export type InitFlags = Given<typeof flags>;

export function define(command: Command): void {
  command.description(
    "Find the seats that work, and save them as your defaults. It also offers the sandbox, the " +
      "skills and a workflow, and shows what it will write. Without a terminal, use the flags.",
  );

  withFlags(command, flags, async (given) => {
    const project = await lookAround(given.cwd);
    if ((given.workflow || given.action) && !project.isRepository) {
      const problem = `${project.folder} is not in a git repository, so it can have no workflow.`;
      throw new TribunalError("usage", problem, "Name a repository with --cwd.");
    }
    const asks = process.stdin.isTTY && process.stdout.isTTY && !given.yes && !given.json;
    if (asks) await (await import("../init-questions.ts")).initByAsking(given, project);
    else await initByFlags(given, project);
  });
}

async function initByFlags(given: InitFlags, project: Project): Promise<void> {
  const { seats, smokeTest, sandbox: scripts, skills = [], action, workflow = !!action } = given;
  const found = await untilInterrupted((signal) => surveySeats({ seats, smokeTest, signal }));
  refuseWhatFails(found, given);

  const hasSeats = found.problem === null;
  const choices: Choices = {
    seats: hasSeats ? found.panel : [],
    scripts,
    skills,
    workflow,
    action,
  };
  const steps = stepsFor(choices, project.folder, process.env);
  // A bare `init` in a script has said yes to nothing.
  const hasChosen = [given.yes, seats, scripts, given.skills, workflow || undefined].some(
    (choice) => choice !== undefined,
  );
  const written = hasChosen && !given.dryRun;
  const say = (...lines: string[]) =>
    given.json || process.stdout.write(inert(`${lines.join("\n")}\n`));

  say(...seatLines(found), "");
  if (!hasSeats) say(...howToGetTwo(found), "");
  const isNeeded = steps.some(({ write }) => write);
  const title = !isNeeded
    ? "There is nothing to write."
    : written
      ? "Writing:"
      : "This would write:";
  if (steps.length > 0) say(title, ...stepLines(steps), "");
  const notes = written ? takeSteps(steps) : [];
  if (!written && isNeeded) {
    notes.push(
      `Nothing was written. For that, ${given.dryRun ? "leave out --dry-run" : "pass --yes"}.`,
    );
  }
  const next = hasSeats ? project.firstCommand : "tribunal demo";
  say(...notes, `Start with:\n  ${next}`);
  if (given.json) {
    const files = steps.map(({ path, what }) => ({ path, what }));
    printJson({ seats: choices.seats, problem: found.problem, files, written, notes, next });
  }
}

function refuseWhatFails({ problem, seats, sandbox }: Diagnosis, given: InitFlags): void {
  if (given.seats && problem) {
    const fixes = seats.flatMap(({ name, fix }) => (fix ? [`${name}: ${fix}`] : []));
    const next = fixes.join("\n") || "Name two seats of different families.";
    throw new TribunalError("seats", `${problem} Nothing was written.`, next);
  }
  if (given.sandbox && !sandbox.works) {
    const next = sandbox.fix ?? "Leave out --run-checks.";
    throw new TribunalError("usage", `${sandbox.detail} Nothing was written.`, next);
  }
}
