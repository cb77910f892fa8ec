import type { Brief } from "../../brief/brief.ts";
import type { Hearing } from "../../hearing/hearing.ts";
import type { Reply, Turn } from "../../ledger/amendment.ts";
import { isDecisive, type Ledger } from "../../ledger/ledger.ts";
import { sideOf, stanceOf } from "../../ledger/positions.ts";
import { ledgerOf } from "../../ledger/reopen.ts";
import { settlementOf, stands } from "../../ledger/status.ts";
import { statusWords } from "../../report/status-tones.ts";
import { AMENDMENT, hearAmendment, withAmendments } from "../examination/amend.ts";
import { MOVES } from "../examination/prompts.ts";
import { runChecks } from "../examination/settle.ts";
import { withChanges } from "../examination/what-changed.ts";
import type { Reopening } from "../protocol.ts";
import { adjudicate } from "./adjudicate.ts";
import { claimsFor, humanCall } from "./decide.ts";
import { type Matter, mattersOf, type Subquestion } from "./matter.ts";
import type { PanelRules } from "./panel.ts";
import { STANCE } from "./prompts.ts";
import { enterStances, roundFields } from "./rounds.ts";
import { combineRulings, hearingOf } from "./several.ts";
import type { PanelRuling } from "./verdict.ts";

export async function amendPanel(
  plain: Hearing,
  brief: Brief,
  rules: PanelRules,
  reopening: Reopening<PanelRuling>,
): Promise<PanelRuling> {
  const hearing = withAmendments(plain, reopening);
  const conclude = (ruling: PanelRuling, parts: Part[]) =>
    withChanges(ruling, reopening, {
      replies: parts.flatMap(({ replies }) => replies),
      answers: parts.flatMap(({ answers }) => answers),
      standing: ({ status }) => statusWords(status),
    });

  const parts: Part[] = [];
  const answered: (PanelRuling & Subquestion)[] = [];
  for (const [at, matter] of mattersOf(brief, rules.questions).entries()) {
    const asked = rules.questions?.[at];
    const own = asked ? hearingOf(hearing, asked.id, answered) : hearing;
    const part = await amendMatter(own, matter, rules, reopening);
    if (!asked) return conclude(part.ruling, [part]);
    parts.push(part);
    answered.push({ ...asked, ...part.ruling });
  }
  return conclude(combineRulings(answered), parts);
}

interface Part {
  ruling: PanelRuling;
  replies: Reply[];
  answers: Turn[];
}

async function amendMatter(
  hearing: Hearing,
  matter: Matter,
  { maxClaims: cap, tieBreak }: PanelRules,
  reopening: Reopening<PanelRuling>,
): Promise<Part> {
  const { earlier, amendments, latest } = reopening;
  const { id: question } = matter;
  const prefix = question ? `${question}.` : "";
  const claims = earlier.claims.filter(({ id }) => id.startsWith(prefix));
  const stances = earlier.stances.filter((stance) => stance.question === question);
  const before = ledgerOf(hearing.seats, { claims, stances }, prefix);

  const task = [AMENDMENT, MOVES, STANCE, await hearing.machine()].join("\n\n");
  const heard = await hearAmendment(hearing, before, reopening, {
    task,
    fields: roundFields(matter),
  });
  const entered = await enterStances(hearing, heard.ledger, heard.answers, { ...latest, cap });
  const ledger = await runChecks(hearing, entered);

  const ruling = adjudicate(ledger, { tieBreak, hasFiles: hearing.hasFiles }, "");
  const { position: was } = earlier.questions?.find(({ id }) => id === question) ?? earlier;
  const amended = onAmendment(ruling, ledger, was, (amendments[0] ?? latest).round);
  return {
    ruling: { ...amended, warnings: [...heard.warnings, ...amended.warnings] },
    replies: heard.replies.map((reply) => ({ ...reply, question })),
    answers: [
      { seat: null, from: was, to: amended.position },
      ...hearing.seats.map(({ name }) => ({
        seat: name,
        from: stanceOf(before, name)?.position ?? null,
        to: stanceOf(ledger, name)?.position ?? null,
      })),
    ]
      .filter(({ from, to }) => from !== to)
      .map((turn) => ({ ...turn, question })),
  };
}

/** Seats that have read each other do not agree independently, and cannot talk a result away. */
function onAmendment(
  ruling: PanelRuling,
  ledger: Ledger,
  was: string | null,
  firstRound: number,
): PanelRuling {
  const { position, basis } = ruling;
  if (position === null || basis === "tie-break") return ruling;
  const result = position === was ? undefined : resultAgainst(ledger, position, firstRound);
  if (result) {
    const reason = `The seats now hold "${position}", but ${result}, and no amendment undoes that.`;
    return { ...ruling, ...humanCall(reason), recommendation: null };
  }
  if (basis === "check" && (position === was || hasFreshResult(ledger))) return ruling;
  const how = position === was ? "held to it" : "reached it";
  const reason = `The seats ${how} after your amendment, having read each other, so this is not independent agreement.`;
  return { ...ruling, basis: "amendment", reason };
}

function hasFreshResult({ wagers, stances }: Ledger): boolean {
  return wagers.some(({ round, run }) => run && round === stances.at(-1)?.round);
}

/** A check that the other side won, or one that left this side nothing but later claims. */
function resultAgainst(ledger: Ledger, position: string, firstRound: number): string | undefined {
  const won = ledger.entries.find(
    (e) => isDecisive(e) && sideOf(e) !== position && settlementOf(ledger, e) === "verified",
  );
  if (won) return `a check showed ${won.id}, which speaks against it`;
  const own = claimsFor(ledger, position);
  const lost = own.find((entry) => settlementOf(ledger, entry) === "refuted");
  const isLeft = own.some(
    (e) => (e.round < firstRound && stands(ledger, e)) || settlementOf(ledger, e) === "verified",
  );
  return lost && !isLeft ? `a check refuted ${lost.id}, on which it rested` : undefined;
}
