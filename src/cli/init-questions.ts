import * as clack from "@clack/prompts";
import { inert } from "../report/inert.ts";
import { CHAT_SEATS } from "../runs/stand-ins.ts";
import type { Diagnosis } from "../setup/doctor/view.ts";
import { ACTION, type Choices, stepsFor, takeSteps } from "../setup/init/steps.ts";
import { type Project, surveySeats } from "../setup/init/survey.ts";
import { seatLines, stepLines, WAYS_TO_TWO } from "../setup/init/words.ts";
import { agents } from "../setup/install/install.ts";
import { TribunalError } from "../system/error.ts";
import { untilInterrupted } from "./watch-run.ts";

/** What the flags have answered already. */
interface Answered extends Partial<Omit<Choices, "scripts">> {
  sandbox?: boolean;
  smokeTest?: boolean;
  dryRun?: boolean;
}

const show = (lines: readonly string[]) => clack.log.message(inert(lines.join("\n")));

async function ask<Answer>(question: Promise<Answer>): Promise<Exclude<Answer, symbol>> {
  const answer = await question;
  if (!clack.isCancel(answer)) return answer as Exclude<Answer, symbol>;
  throw new TribunalError("declined", "Nothing was written.", "Run `tribunal init` at any time.");
}

const confirm = (message: string, initialValue: boolean) =>
  ask(clack.confirm({ message, initialValue }));

/** `tribunal init` on a terminal. */
export async function initByAsking(given: Answered, project: Project): Promise<void> {
  clack.intro("Set up Tribunal");
  const { seats, found } = await askSeats(given);
  const choices: Choices = {
    seats,
    scripts: await askScripts(found, given.sandbox),
    skills: given.skills ?? (await askSkills(found)),
    ...(project.isRepository ? await askWorkflow(given) : { workflow: false }),
  };

  const steps = stepsFor(choices, project.folder, process.env);
  const isNeeded = steps.some(({ write }) => write);
  show([isNeeded ? "This will write:" : "There is nothing to write.", ...stepLines(steps)]);
  if (isNeeded && (given.dryRun || !(await confirm("Write it?", true)))) {
    clack.outro("Nothing was written.");
    return;
  }
  for (const note of takeSteps(steps)) clack.log.warn(inert(note));
  clack.outro(`Start with: ${inert(seats.length > 0 ? project.firstCommand : "tribunal demo")}`);
}

function survey(seats?: readonly string[], smokeTest?: boolean): Promise<Diagnosis> {
  clack.log.step(smokeTest ? "Asking each seat a sum…" : "Looking at the seats…");
  return untilInterrupted((signal) => surveySeats({ seats, smokeTest, signal }));
}

/** Goes round until two families work, or the user leaves it for later. */
async function askSeats(given: Answered): Promise<{ seats: string[]; found: Diagnosis }> {
  for (let named = given.seats; ; named = undefined) {
    const found = await survey(named);
    show(seatLines(found));
    const families = new Set(found.seats.filter(({ ready }) => ready).map(({ family }) => family));
    if (!named && families.size < 2) {
      const way = await askWayToTwo();
      if (way === "later") return { seats: [], found };
      if (way === "again") continue;
    }

    const seats = named ? [...named] : await pickSeats(found);
    const isCalled = seats.some((seat) => !CHAT_SEATS.includes(seat));
    const question =
      "Ask each a sum, to prove its login? It is one small call, with nothing of yours.";
    const smokeTest = given.smokeTest ?? (isCalled && (await confirm(question, true)));
    const tried = await survey(seats, smokeTest);
    if (tried.problem === null) return { seats, found };
    clack.log.error(inert([tried.problem, ...seatLines(tried)].join("\n")));
  }
}

function askWayToTwo() {
  show(["Tribunal needs models of two vendors. To get another:", ...WAYS_TO_TWO.slice(0, 2)]);
  const options = [
    { value: "chat", label: "Paste into a chat window", hint: "needs no CLI and no key" },
    { value: "again", label: "Look again", hint: "after you install one, or log in" },
    { value: "later", label: "Choose seats later" },
  ];
  return ask(clack.select({ message: "How do you want to go on?", options }));
}

function pickSeats({ seats, panel }: Diagnosis): Promise<string[]> {
  const ready = seats.filter(({ ready, name }) => ready && !CHAT_SEATS.includes(name));
  const options = [
    ...ready.map(({ name, billing }) => ({ value: name, label: inert(name), hint: billing ?? "" })),
    ...CHAT_SEATS.map((value) => ({ value, label: value, hint: "you paste prompts and replies" })),
  ];
  const initialValues = panel.filter((name) => options.some(({ value }) => value === name));
  const message = "Which seats should a run take? Pick two or more, of different vendors.";
  return ask(clack.multiselect({ message, options, initialValues }));
}

async function askScripts({ sandbox }: Diagnosis, given?: boolean) {
  if (!sandbox.works && given !== false) {
    clack.log.warn(inert(`Scripts cannot prove findings yet. ${sandbox.detail}\n${sandbox.fix}`));
    return undefined;
  }
  if (given !== undefined) return given;
  show([
    "Seats write short scripts to prove what they say. These can run in a sandbox, on a",
    "throwaway copy of the project, with no network and none of your keys.",
  ]);
  return confirm("Run them, for this project?", false);
}

function askSkills({ seats }: Diagnosis) {
  const options = agents.map((value) => {
    const isHere = seats.some(({ name, installed }) => name === value && installed);
    return { value, label: value, hint: isHere ? "installed" : undefined };
  });
  const message = "Which agents should get the skills, such as /tribunal-review?";
  return ask(clack.multiselect({ message, options, required: false }));
}

async function askWorkflow({ workflow, action }: Answered) {
  if (action) return { workflow: true, action };
  if (!(workflow ?? (await confirm("Add a workflow that reviews GitHub pull requests?", false)))) {
    return { workflow: false };
  }
  const typed = await ask(
    clack.text({
      message: "Where is the Action? Leave it empty to fill that in later.",
      placeholder: "OWNER/tribunal@COMMIT",
      validate: (value = "") =>
        !value.trim() || ACTION.test(value.trim()) ? undefined : "Write OWNER/REPOSITORY@COMMIT.",
    }),
  );
  return { workflow: true, action: typed.trim() || undefined };
}
