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
        const { seat, step, hurried } = event;
        const message = `${seat} had to stop reading in its ${step} call, to stay within --max-cost.`;
        return hurried ? [{ kind: "hurried", seat, message }] : [];
      }
      case "answered": {
        const { seat, step, key } = event;
        const slot = key.slice(0, key.lastIndexOf("/") + 1);
        const earlier = eventsOf(events.slice(0, index), "answered");
        const message = `${seat} was asked for its ${step} again, as what it is shown had changed.`;
        return slot && earlier.some((other) => other.key !== key && other.key.startsWith(slot))
          ? [{ kind: "asked-again", seat, message }]
          : [];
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
