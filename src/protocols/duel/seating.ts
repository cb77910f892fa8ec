import type { SeatChoice } from "../../options/kinds.ts";
import { refuseTogether } from "../../options/option.ts";
import type { SeatFailure } from "../../seats/seat.ts";
import { TribunalError } from "../../system/error.ts";
import type { DefaultSeats } from "../declaration.ts";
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

const OFFER =
  "With no key, use --critic codex for your ChatGPT login, or --manual to paste a critique.";
const WITHOUT_KEY = `The API is billed by the token, apart from any subscription.\n${OFFER}`;

export function defaultsOf({ seats, defender, critic, manual, model }: DuelRequest): DefaultSeats {
  const unless = (named: unknown, flag: string) => (named || seats?.length ? undefined : flag);
  const flags = [unless(defender, "--defender"), unless(critic || manual || model, "--critic")];
  return { flags, withoutKey: flags[1] && WITHOUT_KEY };
}

/** Nothing stands in for a critic that has no key, so the user is told the other ways to get one. */
export function offerCritics(
  critic: string | undefined,
  missing: SeatFailure | undefined,
  request: DuelRequest,
): string[] {
  if (missing?.kind !== "auth") return [];
  // The plan itself names the missing key, and a default seat is refused with the user's own.
  if (request.dryRun || defaultsOf(request).withoutKey) return [OFFER];
  const problem = `The critic ${critic} cannot sit: ${missing.message} Nothing was sent.`;
  throw new TribunalError("seats", problem, `${missing.next} ${WITHOUT_KEY}`);
}
