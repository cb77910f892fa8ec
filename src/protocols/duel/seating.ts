import type { SeatChoice } from "../../options/kinds.ts";
import { refuseTogether } from "../../options/option.ts";
import type { SeatFailure } from "../../seats/seat.ts";
import { TribunalError } from "../../system/error.ts";
import { CRITIC_MODEL, type DuelRequest } from "./declaration.ts";

const DEFENDER = "claude";

/** The defender and the critic. */
export function seatsOf(request: DuelRequest): [SeatChoice, SeatChoice] {
  const { seats = [], defender, critic, manual, model, env } = request;
  const named = {
    "--defender": defender,
    "--critic": critic,
    "--manual": manual,
    "--model": model,
  };
  for (const [flag, value] of Object.entries(named)) {
    refuseTogether({ "--seat": seats.length > 0, [flag]: value }, "Use --defender and --critic.");
  }
  refuseTogether({ "--critic": critic, "--manual": manual }, "Give one of them.");
  refuseTogether({ "--critic": critic, "--model": model }, "Write --critic SEAT:MODEL.");

  const [first, second] = seats;
  if (first && second && seats.length === 2) return [first, second];
  if (seats.length > 0) {
    const problem = `A duel takes two seats, the defender and then the critic, and got ${seats.length}.`;
    throw new TribunalError("usage", problem, "Name both, or use --defender or --critic.");
  }
  const pasted = model ? `manual:${model.trim()}` : "manual";
  const api = `openai:${model?.trim() ?? (env.DUEL_OPENAI_MODEL?.trim() || CRITIC_MODEL)}`;
  return [defender ?? DEFENDER, critic ?? (manual ? pasted : api)];
}

/** Nothing stands in for a critic that has no key, so the user is told the other ways to get one. */
export function offerCritics(
  critic: string | undefined,
  missing: SeatFailure | undefined,
  { dryRun }: DuelRequest,
): string[] {
  if (missing?.kind !== "auth") return [];

  const offer =
    "With no key, use --critic codex for your ChatGPT login, or --manual to paste a critique.";
  // The plan itself names the missing key.
  if (dryRun) return [offer];
  const problem = `The critic ${critic} cannot sit: ${missing.message} Nothing was sent.`;
  const next = `${missing.next} The API is billed by the token, apart from any subscription.\n${offer}`;
  throw new TribunalError("seats", problem, next);
}
