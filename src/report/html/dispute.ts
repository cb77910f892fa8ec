import type { Claim } from "../../ledger/claim.ts";
import { statusTones } from "../status-tones.ts";

type Contested = Claim & { conflicts?: readonly string[] };

/** What each seat did about one claim. */
export interface Exchange {
  claim: Claim;
  /** Its authors, if they did not give it up. */
  held: string[];
  withdrew: string[];
  attacked: string[];
  conceded: string[];
}

export interface Dispute {
  seats: string[];
  /** Claims that conflict with each other share a group. */
  groups: Exchange[][];
  /** How many claims the picture has no room for. */
  more: number;
}

const MOST_ROWS = 24;

/** Claims that one seat made and nobody took up only fill a picture to this size. */
const ENOUGH_ROWS = 8;

const isQuiet = ({ status, seats, moves, conflicts = [] }: Contested) =>
  status === "open" && seats.length === 1 && moves.length + conflicts.length === 0;

/** `claims` come in the order of the report, and keep it. */
export function disputeOf(claims: readonly Contested[], seats: readonly string[]): Dispute {
  const argued = claims.filter((claim) => !isQuiet(claim)).slice(0, MOST_ROWS);
  const quiet = claims.filter(isQuiet).slice(0, Math.max(0, ENOUGH_ROWS - argued.length));
  const shown = new Set([...argued, ...quiet]);
  const left = new Map(claims.filter((claim) => shown.has(claim)).map((c) => [c.id, c]));
  const takeWithRivals = (id: string): Contested[] => {
    const claim = left.get(id);
    left.delete(id);
    return claim ? [claim, ...(claim.conflicts ?? []).flatMap(takeWithRivals)] : [];
  };
  const groups = [...left.keys()].map(takeWithRivals).filter((group) => group.length > 0);

  const active = new Set(claims.flatMap((c) => [...c.seats, ...c.moves.map(({ seat }) => seat)]));
  return {
    seats: seats.filter((seat) => active.has(seat)),
    groups: groups.map((group) => group.map(exchangeOf)),
    more: claims.length - shown.size,
  };
}

/** A seat's last move is the one that counts. */
function exchangeOf(claim: Claim): Exchange {
  const last = new Map(claim.moves.map(({ seat, move }) => [seat, move]));
  // An author may concede an objection, and still keep the claim.
  const gaveUp = (seat: string) =>
    last.get(seat) === "withdraw" ||
    (last.get(seat) === "concede" && statusTones[claim.status] === "bad");
  const others = [...last.keys()].filter((seat) => !claim.seats.includes(seat));
  return {
    claim,
    held: claim.seats.filter((seat) => !gaveUp(seat)),
    withdrew: claim.seats.filter(gaveUp),
    attacked: others.filter((seat) => last.get(seat) === "attack"),
    conceded: others.filter((seat) => last.get(seat) === "concede"),
  };
}
