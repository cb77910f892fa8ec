import { z } from "zod";
import { isSameDefect } from "../../findings/fingerprint.ts";
import { isFooting } from "../../findings/quoted-lines.ts";
import { Citations } from "../../hearing/answer-schema.ts";
import type { Hearing } from "../../hearing/hearing.ts";
import { joinPackets, packet, relayEvidence } from "../../hearing/relay.ts";
import { type CheckedCitation, hasPassed } from "../../ledger/citation.ts";
import type { Draft, Ledger } from "../../ledger/ledger.ts";
import { areIndependent } from "../../ledger/positions.ts";
import { listOf } from "../../report/phrases.ts";
import type { Carried } from "./carry.ts";
import { closed, type Earlier, reopened } from "./earlier.ts";
import { quotesNews } from "./reading.ts";
import type { Finding, Recheck } from "./verdict.ts";

/** What a seat says of the open findings. An id that names none is passed over. */
export const EarlierAnswer = z
  .array(
    z.object({
      id: z.string(),
      status: z.enum(["open", "fixed"]),
      reason: z.string().default(""),
      citations: Citations,
    }),
  )
  .default([]);

/** One seat's word on an earlier finding. To report it again is to say that it is open. */
export type Word = Recheck & { id: string };

/** The earlier findings as seats see them. Those that are fixed are not argued again. */
export function relayEarlier(hearing: Hearing, carried: readonly Carried[]): string {
  const relay = ({ id, claim, scenario, severity, citations, seats: [seat = ""] }: Finding) => ({
    id,
    claim: hearing.blind(seat, claim),
    scenario: hearing.blind(seat, scenario),
    severity,
    citations: relayEvidence(citations).citations,
    quotesNowGone: citations
      .filter((one) => one.changed)
      .map(({ path, quote }) => ({ path, quote })),
  });
  const open = carried.filter(({ finding, isSettled }) => finding.history === "open" && !isSettled);
  const known = carried.filter(
    ({ finding, isSettled }) => finding.history !== "fixed" && isSettled,
  );
  return joinPackets(
    packet(
      "Open findings",
      open.map(({ finding }) => ({
        ...relay(finding),
        dismissedBeforeItsLinesChanged: finding.dismissal?.because,
      })),
    ),
    packet(
      "Settled findings",
      known.map(({ finding: { id, claim, place, history, dismissal, seats } }) => ({
        id,
        settled: hearing.blind(seats[0] ?? "", claim),
        place,
        dismissedByTheUser: history === "dismissed" ? dismissal?.because : undefined,
      })),
    ),
  );
}

/**
 * The earlier finding that a draft only repeats, in the same words or by its author's own account.
 * A graver rating is news, and so is a new script for what was fixed.
 */
export function repeated(
  draft: Draft,
  sameAs: string | null | undefined,
  carried: readonly Carried[],
) {
  const isRepeated = ({ id, statements, citations, severity, history, checks }: Finding) => {
    const isWorded = statements.some(({ claim }) => isSameDefect(draft, { claim, citations }));
    const isGraver = (draft.severity ?? 0) > severity;
    if (history === "dismissed") return isWorded || (id === sameAs && !isGraver);
    if (history === "open") return (isWorded || id === sameAs) && !isGraver;
    const isKnown =
      !draft.check || checks.some(({ check }) => check.script === draft.check?.script);
    return isWorded && isKnown && !isGraver;
  };
  return carried.map(({ finding }) => finding).find(isRepeated);
}

/** What no script decides closes only on the word of two families, each with a passed quote. */
export function weighWords(
  { finding, isSettled, isEdited }: Carried,
  all: readonly Word[],
  ledger: Ledger,
  earlier: Earlier,
): Finding {
  const words = all.filter(({ id }) => id === finding.id);
  const isDenied = words.some(
    ({ status, citations }) => status === "open" && citations.some(hasPassed),
  );
  // That a script has closed it stands, whatever a seat says.
  if (finding.history === "fixed") return isDenied && !isSettled ? reopened(finding) : finding;
  const heard = { ...finding, rechecks: words.map(({ id: _, ...word }) => word) };
  if (isSettled) return heard;

  // Nothing is fixed by code that is as it was.
  const showsFix = (one: CheckedCitation) =>
    quotesNews(earlier, one) || (isFooting(one) && (isEdited || !earlier.files));
  const fixers = words.filter(
    ({ status, citations }) => status === "fixed" && citations.some(showsFix),
  );
  const seats = ledger.seats.filter(({ name }) => fixers.some(({ seat }) => seat === name));
  const names = listOf(seats.map(({ name }) => name));
  if (!isDenied && areIndependent(ledger, seats)) {
    return closed(heard, "fixed", `${names} agree that it is fixed, and quote the code.`);
  }
  if (seats.length === 0) return heard;
  const but = isDenied
    ? "another seat quotes code against that"
    : "it takes two families to close it";
  return { ...heard, today: `It is fixed in the view of ${names}, but ${but}.` };
}
