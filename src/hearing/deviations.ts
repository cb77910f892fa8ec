import { eventsOf, type JournalEvent } from "./events.ts";
import { type Deviation, logOf } from "./record.ts";

/** Every way in which the journal shows that a run left its plain course. */
export function deviationsOf(events: readonly JournalEvent[]): Deviation[] {
  const unanswered = logOf(events).filter(({ result }) => result === "unanswered");
  return events.flatMap((event, index): Deviation[] => {
    switch (event.type) {
      case "failed": {
        const { seat, step, kind } = event;
        const message = `${seat}'s ${step} call failed (${kind}): ${event.message.slice(0, 300)}`;
        return [{ kind: "failed-call", seat, message }];
      }
      case "sent": {
        const { seat, step, call } = event;
        const message = `${seat}'s ${step} call was sent and never answered.`;
        return unanswered.some((c) => c.call === call)
          ? [{ kind: "cut-short", seat, message }]
          : [];
      }
      case "answered": {
        const { seat, step, hurried, key } = event;
        const message = `${seat} had to stop reading in its ${step} call, to stay within --max-cost.`;
        const again = `${seat}'s ${step} call was made again, as what it relays had changed.`;
        return [
          ...(hurried ? [{ kind: "hurried", seat, message }] : []),
          ...(replacesAnswer(events.slice(0, index), key)
            ? [{ kind: "asked-again", seat, message: again }]
            : []),
        ];
      }
      case "voided": {
        const message = "The snapshot changed during a round, which was void and was asked again.";
        return [{ kind: "void-round", seat: null, message }];
      }
      case "deviated":
        return [{ kind: event.kind, seat: event.seat, message: event.message }];
      case "amended":
        return [
          ...event.drop.map((seat) => departure(events, "dropped", seat, "was dropped")),
          ...event.replace.map(({ old, spec }) =>
            departure(
              events,
              "replaced",
              old,
              `was replaced by ${spec.name}, which started blind,`,
            ),
          ),
        ];
      default:
        return [];
    }
  });
}

/** Whether the same question was answered earlier, about other material but the same seats. */
function replacesAnswer(earlier: readonly JournalEvent[], key: string): boolean {
  const slotIn = (of: string) => of.slice(0, of.lastIndexOf("/"));
  const reseated = earlier.findLastIndex(
    (event) => event.type === "amended" && event.drop.length + event.replace.length > 0,
  );
  return eventsOf(earlier.slice(reseated + 1), "answered").some(
    (e) => e.key !== key && slotIn(e.key) === slotIn(key),
  );
}

/** A seat that leaves takes its claims out of the ledger, but not out of the verdict. */
function departure(events: readonly JournalEvent[], kind: string, seat: string, what: string) {
  const answers = eventsOf(events, "answered").filter((event) => event.seat === seat);
  const claims = [...new Set(answers.flatMap(({ answer }) => claimsIn(answer)))];
  const message = `${seat} ${what} at the user's word.`;
  return { kind, seat, message, ...(claims.length > 0 && { claims }) };
}

function claimsIn(value: unknown): string[] {
  if (typeof value !== "object" || value === null) return [];
  if ("claim" in value && typeof value.claim === "string") return [value.claim];
  return Object.values(value).flatMap(claimsIn);
}
