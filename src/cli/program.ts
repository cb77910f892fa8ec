import { Command } from "commander";
import { ownVersion } from "../system/package.ts";
import { addCommittee } from "./commands/committee.ts";
import { addDebate } from "./commands/debate.ts";
import { addDemo } from "./commands/demo.ts";
import { addDoctor } from "./commands/doctor.ts";
import { addDuel } from "./commands/duel.ts";
import { addEval } from "./commands/eval.ts";
import { addInstall } from "./commands/install.ts";
import { addMcp } from "./commands/mcp.ts";
import { addPanel } from "./commands/panel.ts";
import { addAnswer, addResume } from "./commands/resume.ts";
import { addReview } from "./commands/review.ts";
import { addCancel, addRuns, addWait } from "./commands/runs.ts";
import { addScout } from "./commands/scout.ts";
import { addShow } from "./commands/show.ts";
import { addTiebreak } from "./commands/tiebreak.ts";
import { addVerify } from "./commands/verify.ts";

// Commands import their work only when they run, so that --help stays instant.
const groups = {
  "Convene:": [addPanel, addReview, addDebate, addCommittee, addDuel, addTiebreak],
  "Runs:": [addRuns, addShow, addResume, addAnswer, addWait, addCancel],
  "Check and measure:": [addVerify, addEval],
  "Set up:": [addDemo, addDoctor, addScout, addInstall, addMcp],
};

export function buildProgram(): Command {
  const program = new Command("tribunal")
    .description(
      "Put a hard question to models from different vendors. Every quote is checked,\n" +
        "disputes are settled by running code, and the verdict keeps the dissent.",
    )
    .version(ownVersion())
    .helpCommand(false)
    .exitOverride()
    .configureOutput({ outputError: () => {} })
    .addHelpText("after", "\nStart with `tribunal demo`. It needs no key and no network.");

  for (const [heading, commands] of Object.entries(groups)) {
    program.commandsGroup(heading);
    for (const add of commands) add(program);
  }
  return program;
}
