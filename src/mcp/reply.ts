import type { CallToolResult } from "@modelcontextprotocol/server";
import type { Remedy } from "../hearing/remedy.ts";
import { hasFailed, hasPassed } from "../ledger/citation.ts";
import type { Verification } from "../report/verification.ts";
import type { Result } from "../runs/convene.ts";
import type { Notice } from "../runs/notice.ts";
import type { Unfinished } from "../runs/unfinished.ts";
import { nextCommands } from "../runs/unfinished-view.ts";
import { TribunalError } from "../system/error.ts";
import { hostTurn } from "./host-turn.ts";
import { uriOf } from "./resources.ts";
import { clip, clipLine, shortList, verdictSummary } from "./summary.ts";

export type Reply = Record<string, unknown>;

const resumeInputs: Record<Exclude<Remedy, "answer">, string> = {
  retry: "no change",
  resend: "resend",
  wait: "wait",
  replace: "replace",
  timeout: "a longer timeout",
  maxCalls: "a higher maxCalls",
  maxCost: "a higher maxCost",
};

const MOST_PROMPT_CHARS = 20_000;
const MOST_ERROR_CHARS = 2000;
const MOST_CITATIONS = 25;

/** Runs a tool. What it returns goes out as data and as text, since clients read one or the other. */
export async function replying(work: () => Promise<Reply>): Promise<CallToolResult> {
  const resultOf = (reply: Reply): CallToolResult => ({
    content: [{ type: "text", text: JSON.stringify(reply) }],
    structuredContent: reply,
  });
  try {
    return resultOf(await work());
  } catch (error) {
    if (!(error instanceof TribunalError)) throw error;
    const { code, message, next } = error;
    const problem = { code, message: clip(message, MOST_ERROR_CHARS), next };
    return { ...resultOf({ error: problem }), isError: true };
  }
}

export async function runReply(result: Result): Promise<Reply> {
  if (result.state === "finished") return verdictSummary(result);
  if (result.state === "planned") return { state: result.state, notice: noticeReply(result) };

  const { run, protocol, state, calls } = result;
  const failures = result.failures.map(
    ({ seat, kind, message, next, resetsAt, remedies = [] }) => ({
      seat,
      kind,
      message: clipLine(message),
      next,
      resetsAt,
      resumeWith: remedies.flatMap((remedy) => (remedy === "answer" ? [] : resumeInputs[remedy])),
    }),
  );
  return {
    run,
    protocol,
    state,
    calls,
    ...(failures.length > 0 && { failures }),
    ...wayOn(result),
  };
}

function wayOn(result: Unfinished): Reply {
  if (result.state === "running") return { next: "Call wait." };

  const turn = hostTurn(result);
  if (turn && turn.prompt.length <= MOST_PROMPT_CHARS) {
    return { next: "Your turn: do what `prompt` asks, then call answer.", prompt: turn.prompt };
  }
  if (turn) {
    const next = "Your turn: read the resource at `promptUri`, do what it asks, then call answer.";
    return { next, promptUri: uriOf(result.run, "prompt") };
  }
  if (result.failures.some(({ kind }) => kind === "waiting")) {
    const steps = nextCommands(result).map(([why, what]) => `${why}: ${what}`);
    return {
      next: "The user answers for a manual seat. Give them `steps`, then call wait.",
      steps,
    };
  }
  return { next: "There is no verdict. Tell the user why, and call resume only as they choose." };
}

export function noticeReply({ seats, receives, mostCalls, notes }: Notice): Reply {
  return { seats, receives, mostCalls, notes: shortList(notes) };
}

/** Failures come first, so that they are the last to be left out. */
export function verificationReply({ citations, claims }: Verification): Reply {
  const failed = citations.filter(hasFailed);
  const passed = citations.filter(hasPassed);
  const unverified = citations.filter((citation) => !hasFailed(citation) && !hasPassed(citation));
  const listed = [...failed, ...unverified, ...passed].slice(0, MOST_CITATIONS);
  const changed = claims?.filter(({ evidence }) => evidence === "changed");
  const tried = (claims ?? []).filter(({ now }) => now !== undefined);
  const blockingFirst = tried.toSorted((a, b) => Number(b.blocks) - Number(a.blocks));
  return {
    ...(tried.length > 0 && {
      blocking: tried.filter(({ blocks }) => blocks).length,
      findings: blockingFirst
        .slice(0, MOST_CITATIONS)
        .map(({ id, now, blocks, why = "" }) => ({ id, now, blocks, why: clipLine(why) })),
    }),
    passed: passed.length,
    unverified: unverified.length,
    failed: failed.length,
    citations: listed.map(({ path, lines, status, note }) => ({
      path: clipLine(path),
      lines: clipLine(lines),
      status,
      note: note && clipLine(note),
    })),
    ...(citations.length > listed.length && { more: citations.length - listed.length }),
    ...(changed && { changed: shortList(changed.map(({ id, claim }) => `${id}: ${claim}`)) }),
  };
}
