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
