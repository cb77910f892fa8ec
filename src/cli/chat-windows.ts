import { readFileSync } from "node:fs";
import type { Failure } from "../hearing/events.ts";
import { inert } from "../report/inert.ts";
import { paint } from "../report/terminal-style.ts";
import type { Result } from "../runs/convene.ts";
import { TribunalError } from "../system/error.ts";
import { screenOf } from "./output.ts";
import { readPaste } from "./paste.ts";

type HandIn = (run: string, seat: string, reply: string) => Promise<Result>;

const say = (words: string) => process.stderr.write(`${inert(words)}\n`);

function rule(title: string): void {
  const screen = screenOf(process.stderr);
  const line = `── ${inert(title)} `.padEnd(screen.columns, "─");
  process.stderr.write(`${paint(screen, "bold", line)}\n`);
}

/** Takes the user through each prompt that waits for a chat window, until none does or they stop. */
export async function carryPrompts(start: Result, handIn: HandIn): Promise<Result> {
  let result = start;
  while (result.state === "paused") {
    const turn = result.failures.find(({ chat }) => chat);
    const next = turn && (await carry(result.run, turn, handIn));
    if (!next) break;
    result = next;
  }
  return result;
}

async function carry(run: string, turn: Failure, handIn: HandIn): Promise<Result | undefined> {
  const { seat, prompt: file } = turn;
  if (!seat || !file) return undefined;
  rule(`The prompt for ${seat} starts below`);
  say(readFileSync(file, "utf8").trimEnd());
  rule(`The prompt for ${seat} ends above`);
  say(`It is also in ${file}\n`);
  // A chat that holds an earlier step would tell the clerk or a judge whose words are whose.
  say(`Open a new chat for ${seat}, even if you have one, and give it that prompt.`);

  for (;;) {
    say("Paste its whole reply here, and press Enter. Ctrl-C leaves the run paused.");
    const reply = await readPaste(process.stdin, process.stderr);
    if (reply === undefined) return undefined;
    try {
      return await handIn(run, seat, reply);
    } catch (error) {
      if (!(error instanceof TribunalError) || error.remedy !== "answer-again") throw error;
      say(`That reply cannot be used. ${error.message}`);
      say("Stay in the same chat: tell it that, and ask for the whole answer again, as JSON only.");
    }
  }
}
