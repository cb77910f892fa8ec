import { count, duration } from "../../report/phrases.ts";
import { statusTones, statusWords } from "../../report/status-tones.ts";
import {
  clip,
  pad,
  paint,
  type Screen,
  type Style,
  toneColours,
  widest,
} from "../../report/terminal-style.ts";
import { type Board, type LiveCall, type LiveClaim, secondsOf, tokensOf } from "./board.ts";

export interface Window extends Screen {
  rows: number;
}

type Cell = [text: string, style?: Style];

const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
export const TICK_MS = 100;

const toneMarks = { good: "✓", bad: "✗", caution: "!", neutral: "·" };

/** The board as lines that fit the window, both ways. */
export function drawFrame(board: Board, now: number, window: Window): string[] {
  const spinner = SPINNER.charAt(Math.floor(now / TICK_MS) % SPINNER.length);
  const top = [
    drawHeader(board, now, window),
    "",
    ...drawSeats(board, now, spinner, window),
    ...(board.note ? table([[[spinner, "cyan"], [board.note]]], window) : []),
  ];
  const claims = drawClaims(board.claims, { ...window, rows: window.rows - top.length - 1 });
  return [...top, ...(claims.length > 0 ? ["", ...claims] : [])].slice(0, window.rows);
}

export function drawHeader(board: Board, now: number, screen: Screen): string {
  const calls = [...board.calls.values()];
  const prices = calls.flatMap(({ ending }) => ending?.cost.usd ?? []);
  const isPartial = calls.some(({ ending }) => ending?.cost.basis === "unknown");
  const dollars = prices.reduce((sum, usd) => sum + usd, 0).toFixed(2);
  const parts = [
    `Run ${board.run}`,
    duration((now - board.startedAt) / 1000),
    tokensOf(calls),
    prices.length > 0 && `${isPartial ? "at least" : "about"} $${dollars}`,
  ];
  return paint(screen, "dim", clip(parts.filter(Boolean).join(" · "), screen.columns));
}

function drawSeats({ seats, calls }: Board, now: number, spinner: string, screen: Screen) {
  const all = [...calls.values()];
  const rows = seats.map((seat) => {
    const own = all.filter((call) => call.seat === seat && !call.isLost);
    const call = own.find(({ ending }) => !ending) ?? own.at(-1);
    const [mark, doing] = stateOf(call, spinner);
    const cells: Cell[] = [
      mark,
      [clip(seat, 18), "bold"],
      [clip(call?.step ?? "", 18)],
      [call ? duration(secondsOf(call, now)) : "", "dim"],
      [tokensOf(own), "dim"],
    ];
    return { cells, doing };
  });
  // What a seat is reading gets a line of its own, since paths are long.
  const lines = table(
    rows.map(({ cells }) => cells),
    screen,
  );
  return rows.flatMap(({ doing }, at) => [lines[at] ?? "", ...table([[[" "], doing]], screen)]);
}

function stateOf(call: LiveCall | undefined, spinner: string): [mark: Cell, doing: Cell] {
  const state = (mark: string, colour: Style, words: string): [Cell, Cell] => [
    [mark, colour],
    [words, colour === "red" ? colour : "dim"],
  ];
  if (!call) return state("·", "dim", "waiting");
  if (!call.ending) return state(spinner, "cyan", call.activity ?? "working");
  if (call.ending.type === "answered") return state("✓", "green", "answered");
  return state("✗", "red", `${call.ending.kind}: ${call.ending.message}`);
}

/** If there is no room for all, those that changed last are shown. */
function drawClaims(claims: readonly LiveClaim[], window: Window): string[] {
  if (claims.length === 0 || window.rows < 1) return [];
  const tally = new Map<string, number>();
  for (const { status } of claims) {
    tally.set(statusWords(status), (tally.get(statusWords(status)) ?? 0) + 1);
  }
  const counts = [...tally].map(([words, number]) => `${number} ${words}`).join(", ");
  const title = `${count(claims.length, "claim")}: ${counts}`;

  const latest = new Set(
    claims.toSorted((a, b) => b.changedAt - a.changedAt).slice(0, window.rows - 1),
  );
  const rows = claims
    .filter((claim) => latest.has(claim))
    .map(({ id, status, claim }): Cell[] => {
      const tone = statusTones[status];
      const colour = toneColours[tone];
      return [
        [toneMarks[tone], colour],
        [id, "bold"],
        [status === "surviving-dissent" ? "dissent" : statusWords(status), colour],
        [claim, tone === "bad" ? "dim" : undefined],
      ];
    });
  return [paint(window, "bold", clip(title, window.columns)), ...table(rows, window)];
}

/** One line a row, in columns. What passes the right edge is cut off. */
function table(rows: readonly Cell[][], screen: Screen): string[] {
  const widths = (rows[0] ?? []).slice(0, -1).map((_, at) => {
    const width = widest(rows.map((cells) => cells[at]?.[0] ?? ""));
    return width + (at === 0 ? 1 : 2);
  });
  return rows.map((cells) => {
    let room = screen.columns;
    const drawn = cells.map(([text, style], at) => {
      const width = Math.max(0, Math.min(widths[at] ?? room, room));
      room -= width;
      const fitted = clip(text, width);
      return pad(style ? paint(screen, style, fitted) : fitted, width);
    });
    return drawn.join("").trimEnd();
  });
}
