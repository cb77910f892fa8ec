import type { Status } from "../../ledger/claim.ts";
import { aside, quote, section, text, under } from "../../report/blocks.ts";
import type { Account, Block } from "../../report/view.ts";
import { checkFiles, claimBlock } from "../examination/claim-view.ts";
import { howToRunChecks } from "../examination/wager-view.ts";
import type { PanelVerdict } from "./verdict.ts";

export function panelAccount(verdict: PanelVerdict): Account {
  const { claims, stances } = verdict;
  const docket = { claims, seats: stances.filter(({ round }) => round === 0).length };
  const having = (...statuses: Status[]) =>
    statuses.flatMap((status) =>
      claims
        .filter((claim) => claim.status === status)
        .toSorted((a, b) => Number(b.decisive) - Number(a.decisive))
        .map((claim) => claimBlock(claim, docket)),
    );

  const resolved = [
    ...under("By a check", having("verified", "refuted")),
    ...under("By cross-examination", having("conceded", "overturned")),
  ];
  const open = having("open");
  return {
    title: "Panel",
    ...headlineOf(verdict),
    basis: verdict.reason,
    lead: [...answerOf(verdict), positionsOf(verdict), ...nextStep(verdict)],
    sections: [
      ...section(
        "Independent agreement",
        having("agreed-r0"),
        "No claim is known to be every seat's.",
      ),
      ...section("Resolved later", resolved, "Nothing."),
      ...section("Surviving dissent", having("surviving-dissent"), "None."),
      ...section(
        "Open",
        open.length > 0
          ? [aside("Not examined, or not settled, and so not endorsed."), ...open]
          : [],
      ),
      ...section("Dropped: the evidence failed", having("dropped")),
    ],
    files: checkFiles(claims),
  };
}

function headlineOf({ outcome, position }: PanelVerdict): Pick<Account, "headline" | "tone"> {
  switch (outcome) {
    case "ship":
      return { headline: "Yes: go ahead.", tone: "good" };
    case "dont":
      return { headline: "No: don't.", tone: "bad" };
    case "decided":
      return { headline: `Decided: ${position}`, tone: "good" };
    case "decide-after-check":
      return { headline: "Decide after a check.", tone: "caution" };
    default:
      return { headline: "Your call.", tone: "caution" };
  }
}

/** The answer in a seat's own words; without an answer, the fork in every seat's. */
function answerOf({ recommendation, stances }: PanelVerdict): Block[] {
  if (recommendation) return [quote(recommendation.text, recommendation.seat)];
  const latest = new Map(stances.map((stance) => [stance.seat, stance]));
  return [...latest.values()].map((s) => quote(s.recommendation, `${s.seat}, for "${s.position}"`));
}

function positionsOf({ stances, claims }: PanelVerdict): Block {
  const seats = [...new Set(stances.map(({ seat }) => seat))];
  const rows = seats.map((seat): [string, string] => {
    const held = stances.filter((stance) => stance.seat === seat).map(({ position }) => position);
    const path = held.filter((position, index) => position !== held[index - 1]);
    if (path.length === 1) {
      const wasRefuted = claims.some(
        (c) => c.status === "refuted" && c.decisive && c.seats.includes(seat),
      );
      return [seat, `${path[0]}${wasRefuted ? " (a check refuted its decisive claim)" : ""}`];
    }
    const sawEvidence = claims.some(
      ({ moves, status, seats: authors }) =>
        moves.some((move) => move.seat === seat && move.movedBy === "evidence") ||
        (status === "refuted" && authors.includes(seat)),
    );
    return [
      seat,
      `${path.join(", then ")} (moved by ${sawEvidence ? "checked evidence" : "argument alone"})`,
    ];
  });
  return { kind: "facts", rows };
}

function nextStep({ outcome, run, brief, basis }: PanelVerdict): Block[] {
  if (outcome === "decide-after-check") return [howToRunChecks(run)];
  const isUnapplied = outcome === "human-call" && brief.tieRule && basis !== "tie-break";
  return isUnapplied ? [text(`Your tie rule: ${brief.tieRule}`)] : [];
}
