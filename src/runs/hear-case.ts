import type { Case } from "../hearing/case.ts";
import type { Hearing } from "../hearing/hearing.ts";
import type { Ruling } from "../hearing/verdict.ts";
import type { Protocol } from "../protocols/protocol.ts";

/** Hears a case from its start or, if it amends another, for one more round. */
export function hearCase(protocol: Protocol, hearing: Hearing, kase: Case): Promise<Ruling> {
  const stored = protocol.Rules.parse(kase.rules);
  const rules = protocol.migrate?.(stored, kase.notes) ?? stored;
  const { amendments = [], earlier } = kase.amending ?? {};
  const latest = amendments.at(-1);
  if (!latest || !protocol.amending) return protocol.hear(hearing, kase.brief, rules);
  const reopening = { earlier: protocol.Verdict.parse(earlier), amendments, latest };
  return protocol.amending.hear(hearing, kase.brief, rules, reopening);
}

export function mostCallsOf(protocol: Protocol, { amending, seating, rules }: Case): number {
  const { mostCalls } = (amending && protocol.amending) || protocol;
  return mostCalls(seating.sitting.length, protocol.Rules.parse(rules));
}
