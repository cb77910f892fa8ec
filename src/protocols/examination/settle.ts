import type { Hearing } from "../../hearing/hearing.ts";
import { finishAll } from "../../hearing/pause.ts";
import { joinPackets, packet } from "../../hearing/relay.ts";
import type { ExaminedClaim, Statement, Wager } from "../../ledger/claim.ts";
import { aliasOf, assignAliases, entryOf, isBy, type Ledger, lead } from "../../ledger/ledger.ts";
import { stanceOf } from "../../ledger/positions.ts";
import { listClaims } from "../../ledger/status.ts";
import { isDue, placeBet, recordRun, stakeOf } from "../../ledger/wagers.ts";
import { wagerAnswer } from "./answers.ts";
import { WAGER } from "./prompts.ts";
import { relayCheck, relayClaim } from "./relay-claims.ts";

/** Puts the checks first proposed in `round` to the other side, in one short call for each seat. */
export async function takeWagers(hearing: Hearing, before: Ledger, round: number): Promise<Ledger> {
  const ledger = assignAliases(before, (ids) => hearing.shuffle(`aliases/${round}`, ids));
  const proposed = ledger.wagers.filter((wager) => wager.round === round);
  const idFor = (wager: Wager) =>
    aliasOf(ledger, wager.side === "for" ? { id: wager.claim } : wager);
  const offers = ledger.seats
    .map(({ name }) => ({ seat: name, wagers: proposed.filter((w) => opposes(ledger, w, name)) }))
    .filter(({ wagers }) => wagers.length > 0);

  const answers = await hearing.askAll(
    offers.map(({ seat, wagers }) => {
      const stakes = new Set(wagers.flatMap((wager) => stakeOf(ledger, wager, seat)));
      const points = hearing.shuffle(`wager/${round}/${seat}`, wagers).map((wager) => ({
        id: idFor(wager),
        claim: hearing.blind(wager.seat, pointOf(ledger, wager)),
        ...relayCheck(hearing, ledger, wager, seat),
      }));
      const own = [...stakes].map((entry) => relayClaim(hearing, ledger, entry, seat));
      return {
        seat,
        step: "wager",
        task: WAGER,
        material: joinPackets(
          packet("Points to settle", points),
          packet("Your claims at stake", own),
        ),
        schema: wagerAnswer(wagers.map(idFor)),
      };
    }),
  );

  let next = ledger;
  for (const [index, { seat, wagers }] of offers.entries()) {
    for (const wager of wagers) {
      const bet = answers[index]?.wagers.find(({ id }) => id === idFor(wager));
      if (bet) next = placeBet(next, wager.id, { seat, ...bet });
    }
  }
  return next;
}

/** Runs at once every check that is due, if checks may run. */
export async function runChecks(hearing: Hearing, ledger: Ledger): Promise<Ledger> {
  const waiting = ledger.wagers.filter((wager) => isDue(wager, lead(entryOf(ledger, wager.claim))));
  const runs = await finishAll(
    waiting.map(({ check, claim }) => {
      const aboutProject = entryOf(ledger, claim).statements.some(isAboutProject);
      return hearing.check(check, { aboutProject });
    }),
  );
  const next = waiting.reduce((tried, { id }, index) => {
    const run = runs[index];
    return run ? recordRun(tried, id, run) : tried;
  }, ledger);
  hearing.show(listClaims(next));
  return next;
}

const isAboutProject = ({ basis, uncited, citations }: Statement) =>
  basis === "artifact" || uncited || citations.length > 0;

export function hasWaitingCheck({ claims }: { claims: readonly ExaminedClaim[] }): boolean {
  return claims.some((claim) => claim.checks.some((wager) => isDue(wager, claim)));
}

function opposes(ledger: Ledger, wager: Wager, seat: string): boolean {
  const subject = entryOf(ledger, wager.claim);
  if (wager.side === "against") return isBy(subject, seat);
  const isAlly = stanceOf(ledger, seat)?.position === lead(subject).position;
  return seat !== wager.seat && (!isAlly || stakeOf(ledger, wager, seat).length > 0);
}

/** What a check is meant to show: a claim, or an attack on one. */
function pointOf(ledger: Ledger, { claim, side, seat, round }: Wager): string {
  const subject = entryOf(ledger, claim);
  const attack = subject.moves.find((move) => move.seat === seat && move.round === round);
  return side === "against" && attack ? attack.reason : lead(subject).claim;
}
