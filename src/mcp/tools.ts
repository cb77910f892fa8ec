import type { McpServer } from "@modelcontextprotocol/server";
import { z } from "zod";
import { cancelRun } from "../runs/cancel.ts";
import { answer } from "../runs/resume.ts";
import { readRun } from "../runs/stored.ts";
import { verify } from "../runs/verify.ts";
import { TribunalError } from "../system/error.ts";
import { type Bounds, confinedProject, confinedRun } from "./bounds.ts";
import { conveneInput, open } from "./convene.ts";
import { follow } from "./follow.ts";
import { FollowUpInput, openAmendment, record } from "./follow-up.ts";
import { hostTurn } from "./host-turn.ts";
import { inputSchema } from "./inputs.ts";
import { noticeReply, type Reply, replying, runReply, verificationReply } from "./reply.ts";
import { runsWithin } from "./resources.ts";
import { ResumeInput, resumeWithin } from "./resume.ts";
import { RunsInput, runsReply } from "./runs.ts";
import type { StartingRun, StartingRuns } from "./starting-runs.ts";

const run = z.string();

// By default a tool is taken to reach the outside world.
const spends = { destructiveHint: false };
const reads = { readOnlyHint: true, openWorldHint: false };

export async function addTools(
  server: McpServer,
  bounds: Bounds,
  starts: StartingRuns,
): Promise<void> {
  server.registerTool(
    "convene",
    {
      description:
        "Start a run, then call wait. Not for what a test or grep settles. " +
        "The brief and the project go to the seats' providers. No file changes.",
      inputSchema: await conveneInput(),
      annotations: spends,
    },
    (input) =>
      replying(() => {
        const starting = starts.start((signal) => open(input, bounds, signal));
        return openingReply(starting, bounds.maxWait);
      }),
  );

  server.registerTool(
    "wait",
    {
      description: "Get a run's verdict or state. Call again while it is running.",
      inputSchema: inputSchema({
        run: run.optional().describe("Else the latest."),
        seconds: z.number().min(0).optional().describe(`At most ${bounds.maxWait}.`),
      }),
      annotations: reads,
    },
    ({ run, seconds = bounds.maxWait }, context) =>
      replying(async () => {
        const timeout = Math.min(seconds, bounds.maxWait);
        const starting = starts.find(run);
        if (starting) return openingReply(starting, timeout);
        return follow(
          await (run === undefined ? latestRun(bounds) : confinedRun(bounds, run)),
          timeout,
          context,
        );
      }),
  );

  server.registerTool(
    "answer",
    {
      description: "As host seat, give the JSON that the prompt asks for. Then call wait.",
      inputSchema: inputSchema({
        run,
        answer: z.string(),
      }),
      annotations: spends,
    },
    (input) =>
      replying(async () => answerAsHost(await confinedRun(bounds, input.run), input.answer)),
  );

  server.registerTool(
    "resume",
    {
      description:
        "Go on with a stopped run, or run its waiting checks. Set only what the user chose.",
      inputSchema: ResumeInput,
      annotations: spends,
    },
    (input) => replying(() => resumeWithin(bounds, input)),
  );

  server.registerTool(
    "cancel",
    {
      description: "Stop a run. Finished calls are kept.",
      inputSchema: inputSchema({ run }),
      annotations: { destructiveHint: false, idempotentHint: true, openWorldHint: false },
    },
    ({ run }) => replying(() => cancel(bounds, run, starts.find(run))),
  );

  server.registerTool(
    "verify",
    {
      description:
        "Check a text's or a run's citations against today's code, with no model. runChecks, " +
        "if the user agrees: is each finding fixed?",
      inputSchema: inputSchema({
        text: z.string().optional(),
        run: run.optional(),
        at: z.string().optional().describe("A commit."),
        cwd: z.string().optional(),
        runChecks: z.boolean().optional(),
      }),
      annotations: { destructiveHint: false, openWorldHint: false },
    },
    (input, { mcpReq: { signal } }) =>
      replying(async () => {
        if (input.run !== undefined) await confinedRun(bounds, input.run);
        const isOwnProject = input.run !== undefined && input.cwd === undefined;
        const cwd = isOwnProject ? undefined : confinedProject(bounds, input.cwd);
        return verificationReply(await verify({ ...input, cwd, signal }));
      }),
  );

  server.registerTool(
    "follow_up",
    {
      description:
        "Add to a verdict, only on the user's word. amend: text is a fact or question for the " +
        "seats; then call wait. decide: text is the choice, with because. dismiss: a finding " +
        "(claim), with because. retro: held, claims, lesson.",
      inputSchema: FollowUpInput,
      annotations: spends,
    },
    (input) =>
      replying(() => {
        if (input.action !== "amend") return record(input, bounds);
        const starting = starts.start((signal) => openAmendment(input, bounds, signal));
        return openingReply(starting, bounds.maxWait);
      }),
  );

  server.registerTool(
    "runs",
    {
      description: "List runs. With retro: decisions due a look, and each model's record.",
      inputSchema: RunsInput,
      annotations: reads,
    },
    (input) => replying(() => runsReply(input, bounds)),
  );
}

async function openingReply(starting: StartingRun, seconds: number): Promise<Reply> {
  const opened = await starting.within(seconds);
  if (opened === "cancelled") return neverOpened(starting.ticket);
  if (opened === "opening") return { run: starting.ticket, state: opened, next: "Call wait." };
  const { result, notice } = opened;
  return { ...(await runReply(result)), ...(notice && { notice: noticeReply(notice) }) };
}

async function latestRun(bounds: Bounds): Promise<string> {
  const [latest] = await runsWithin(bounds);
  if (latest) return latest.run;
  throw new TribunalError("store", `There is no run about ${bounds.root}.`, "Call convene.");
}

async function answerAsHost(run: string, text: string): Promise<Reply> {
  const result = await readRun(run);
  const turn = result.state === "paused" ? hostTurn(result) : undefined;
  if (turn) return runReply(await answer(result.run, text, { seat: turn.seat, detach: true }));
  const problem = `Run ${result.run} is not waiting for a host seat, and you answer for no other.`;
  throw new TribunalError("usage", problem, "Call wait to see where it stands.");
}

async function cancel(
  bounds: Bounds,
  run: string,
  starting: StartingRun | undefined,
): Promise<Reply> {
  if (!starting) return runReply(await cancelRun(await confinedRun(bounds, run)));
  const opened = await starting.cancel();
  if (opened === "cancelled" || opened.result.state === "planned") return neverOpened(run);
  return runReply(await cancelRun(opened.result.run));
}

function neverOpened(run: string): Reply {
  return { run, state: "interrupted", next: "Nothing was sent. Call convene to start again." };
}
