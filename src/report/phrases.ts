import type { Cost } from "../hearing/events.ts";

export function listOf(items: readonly string[]): string {
  return items.length < 2 ? items.join("") : `${items.slice(0, -1).join(", ")} and ${items.at(-1)}`;
}

export function count(number: number, noun: string, plural = `${noun}s`): string {
  return `${withCommas(number)} ${number === 1 ? noun : plural}`;
}

export const withCommas = (number: number) => String(number).replace(/\B(?=(\d{3})+$)/g, ",");

export function costText({ usd, basis }: Cost): string {
  if (usd === null) return "unknown";
  const dollars = `$${usd.toFixed(usd > 0 && usd < 0.1 ? 4 : 2)}`;
  return basis === "unknown" ? `${dollars} and an unknown part` : `${dollars} ${basis}`;
}

export function tokensText(tokens: { input: number; output: number } | null): string {
  return tokens ? `${withCommas(tokens.input)} in, ${withCommas(tokens.output)} out` : "unknown";
}

export const capitalised = (words: string) => words.charAt(0).toUpperCase() + words.slice(1);

/** As in `0.4s`, `42s`, `3m 05s` and `1h 20m`. */
export function duration(seconds: number): string {
  if (seconds < 9.95) return `${Math.max(0, seconds).toFixed(seconds < 0.095 ? 2 : 1)}s`;
  const whole = Math.round(seconds);
  const minutes = Math.floor(whole / 60);
  const padded = (number: number) => String(number % 60).padStart(2, "0");
  if (minutes === 0) return `${whole}s`;
  return minutes < 60
    ? `${minutes}m ${padded(whole)}s`
    : `${Math.floor(minutes / 60)}h ${padded(minutes)}m`;
}
