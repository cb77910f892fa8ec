import { oneLine } from "../inert.ts";
import { listOf } from "../phrases.ts";
import type { Exchange } from "./dispute.ts";

const [LANE, HEIGHT, MIDDLE] = [88, 52, 26];

/** One claim across the seats' lanes: its authors, joined, and an arrow from each who answered. */
export function Lanes({ exchange, seats }: { exchange: Exchange; seats: readonly string[] }) {
  const { held, withdrew, attacked, conceded } = exchange;
  const xOf = (seat: string) => (seats.indexOf(seat) + 0.5) * LANE;
  const authors = [...held, ...withdrew].map(xOf);
  const nearestAuthor = (x: number) =>
    authors.toSorted((a, b) => Math.abs(a - x) - Math.abs(b - x))[0] ?? x;
  const answers = [
    ...attacked.map((seat) => ({ x: xOf(seat), kind: "attack" as const })),
    ...conceded.map((seat) => ({ x: xOf(seat), kind: "concede" as const })),
  ];
  return (
    <svg
      viewBox={`0 0 ${seats.length * LANE} ${HEIGHT}`}
      role="img"
      aria-label={oneLine(inWords(exchange))}
    >
      {authors.length > 1 && (
        <path class="tie" d={`M${Math.min(...authors)} ${MIDDLE}H${Math.max(...authors)}`} />
      )}
      {answers.map(({ x, kind }) => (
        <Arrow from={x} to={nearestAuthor(x)} kind={kind} />
      ))}
      {answers.map(({ x, kind }) => (
        <Mark x={x} y={MIDDLE} kind={kind} />
      ))}
      {[...held, ...withdrew].map((seat) => (
        <g class={`seat-${seats.indexOf(seat) % 8}`}>
          <Mark x={xOf(seat)} y={MIDDLE} kind={held.includes(seat) ? "made" : "withdraw"} />
        </g>
      ))}
    </svg>
  );
}

function inWords({ claim, withdrew, attacked, conceded }: Exchange): string {
  return Object.entries({
    Made: claim.seats,
    Attacked: attacked,
    Conceded: conceded,
    "Given up": withdrew,
  })
    .filter(([, seats]) => seats.length > 0)
    .map(([what, seats]) => `${what} by ${listOf(seats)}.`)
    .join(" ");
}

/** Straight to a neighbour. Past other lanes, an attack bows over them and a concession under. */
function Arrow({ from, to, kind }: { from: number; to: number; kind: "attack" | "concede" }) {
  const way = Math.sign(to - from);
  const bow = Math.abs(to - from) > LANE ? (kind === "attack" ? -1 : 1) : 0;
  const [x, y] = [to - way * 14, MIDDLE + bow * 9];
  const [bendX, bendY] = [(from + x) / 2, MIDDLE + bow * 36];
  const angle = Math.round((Math.atan2(y - bendY, x - bendX) * 180) / Math.PI);
  return (
    <g class={`arrow ${kind}`}>
      <path d={`M${from} ${MIDDLE}Q${bendX} ${bendY} ${x} ${y}`} />
      <path class="tip" d="M1 0l-8-4v8z" transform={`translate(${x} ${y}) rotate(${angle})`} />
    </g>
  );
}

/** Each has a shape of its own, so that the picture reads without colour. */
const signs = {
  made: "",
  withdraw: "M-6 6L6-6",
  attack: "M-3-3l6 6m0-6l-6 6",
  concede: "M-4 0l3 3l5-6",
};

export function Mark({ x, y, kind }: { x: number; y: number; kind: keyof typeof signs }) {
  return (
    <g class={`mark ${kind}`} transform={`translate(${x} ${y})`}>
      <circle r="9" />
      {signs[kind] && <path d={signs[kind]} />}
    </g>
  );
}
