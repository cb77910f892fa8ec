import type { Failure } from "../hearing/events.ts";
import type { Remedy } from "../hearing/remedy.ts";
import { aside, text } from "../report/blocks.ts";
import { count } from "../report/phrases.ts";
import type { Block, Step, View } from "../report/view.ts";
import { shellWord } from "../system/shell-word.ts";
import type { Notice } from "./notice.ts";
import type { Unfinished } from "./unfinished.ts";

const headlines = { running: "Still running.", paused: "Paused.", interrupted: "Interrupted." };

const INCOMPLETE_DUEL =
  "The duel is incomplete: no whole critique came, so this is no exchange. The request is never sent again by itself.";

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

/** Without these the run would pause again at once. */
const REQUIRED: [Remedy, string][] = [
  ["maxCalls", "--max-calls MORE"],
  ["maxCost", "--max-cost MORE"],
  ["resend", "--resend"],
];

/** The commands that take a run on. They are kept apart from the view so that none is wrapped. */
export function nextCommands({ run, state, failures }: Unfinished): Step[] {
  if (state === "running") return [["Follow it", `tribunal wait ${run}`]];
  const needing = (remedy: Remedy) => failures.filter(({ remedies }) => remedies?.includes(remedy));
  const seatOf = ({ seat }: Failure) => shellWord(seat ?? "");

  const byHand = needing("answer").flatMap((failure): Step[] => [
    [`Give this prompt to ${failure.seat}`, failure.prompt ?? ""],
    ["Hand in its answer", `tribunal answer ${run} FILE --seat ${seatOf(failure)}`],
  ]);
  if (failures.length > 0 && needing("answer").length === failures.length) return byHand;

  const resume = `tribunal resume ${run}`;
  const flags = REQUIRED.flatMap(([remedy, flag]) => (needing(remedy).length > 0 ? flag : []));
  const again = [resume, ...flags].join(" ");
  const offer = (remedy: Remedy, why: string, what: (failure: Failure) => string) =>
    needing(remedy)
      .slice(0, 1)
      .map((failure): Step => [why, what(failure)]);
  return [
    ...byHand,
    ["Go on", again],
    ...offer("timeout", "Or allow it longer", () => `${again} --timeout SECONDS`),
    ...offer("wait", "Or wait for the reset", () => `${again} --wait`),
    ...offer(
      "replace",
      "Or seat another",
      (failure) => `${resume} --replace ${seatOf(failure)}=SEAT`,
    ),
  ];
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
