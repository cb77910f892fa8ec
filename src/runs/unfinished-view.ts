import type { Failure } from "../hearing/events.ts";
import { aside, text } from "../report/blocks.ts";
import { count, shellWord } from "../report/phrases.ts";
import type { Block, View } from "../report/view.ts";
import type { Notice } from "./notice.ts";
import type { Unfinished } from "./unfinished.ts";

const headlines = { running: "Still running.", paused: "Paused.", interrupted: "Interrupted." };

const INCOMPLETE_DUEL = "The duel is incomplete: no whole critique came, so this is no exchange.";

const isLostCritique = ({ needsResend }: Failure) => needsResend;

export function unfinishedView({ run, state, calls, failures }: Unfinished): View {
  return {
    title: "",
    question: "",
    headline: headlines[state],
    tone: state === "running" ? "neutral" : "caution",
    basis: `Run ${run} has no verdict yet. ${count(calls, "call")} so far; every answer is kept.`,
    warnings: [],
    lead: [
      ...failures.flatMap(failureBlocks),
      ...(failures.some(isLostCritique) ? [text(INCOMPLETE_DUEL)] : []),
    ],
    sections: [],
  };
}

const localTime = (iso: string) =>
  new Date(iso).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "long" });

function failureBlocks({ seat, kind, message, next, resetsAt }: Failure): Block[] {
  const words = [message, resetsAt && `It resets at ${localTime(resetsAt)}.`, next];
  return [text(`${seat ? `${seat} (${kind})` : kind}: ${words.filter(Boolean).join("\n")}`)];
}

/** The commands that take a run on. They are kept apart from the view so that none is wrapped. */
export function nextCommands({ run, state, failures }: Unfinished): [why: string, what: string][] {
  const resume = `tribunal resume ${run}`;
  if (state === "running") return [["Follow it", `tribunal wait ${run}`]];

  const waiting = failures.filter(({ kind }) => kind === "waiting");
  const byHand = waiting.flatMap(({ seat, prompt }): [string, string][] => [
    [`Give this prompt to ${seat}`, prompt ?? ""],
    ["Hand in its answer", `tribunal answer ${run} FILE --seat ${shellWord(seat ?? "")}`],
  ]);
  if (waiting.length > 0 && waiting.length === failures.length) return byHand;

  const failed = failures.find(({ seat, kind }) => seat && kind !== "waiting" && kind !== "budget");
  const seat = shellWord(failed?.seat ?? "");
  const limit = failures.find(({ kind }) => kind === "budget")?.next?.match(/--max-\w+/)?.[0];
  const flags = [limit && `${limit} MORE`, failures.some(isLostCritique) && "--resend"];
  const again = [resume, ...flags].filter(Boolean).join(" ");
  const canWait = failures.some(({ kind }) => kind === "quota" || kind === "rate-limit");
  const commands: ([string, string] | false)[] = [
    ["Go on", again],
    canWait && ["Or wait for the reset", `${again} --wait`],
    failed !== undefined && ["Or seat another", `${resume} --replace ${seat}=SEAT`],
  ];
  return [...byHand, ...commands.filter((command) => command !== false)];
}

export function noticeBlocks({ seats, receives, mostCalls, notes }: Notice): Block[] {
  const rows = seats.map(({ name, provider, billing }) => [name, provider, billing]);
  return [
    { kind: "table", columns: ["Seat", "Goes to", "Billed"], rows },
    text(
      `Each gets ${receives}. At most ${count(mostCalls, "call")}, plus any that fails and is repeated.`,
    ),
    ...notes.map(aside),
  ];
}
