import { detectSeats } from "../../config/detect-seats.ts";
import { nameSeats } from "../../config/name-seats.ts";
import { splitName } from "../../config/seat-entry.ts";
import type { Surroundings } from "../../runs/seating.ts";
import { keyOf } from "../../seats/api/providers.ts";
import { cliNames, providerNames, type SeatSpec } from "../../seats/spec.ts";
import { TribunalError } from "../../system/error.ts";

export interface Candidate {
  name: string;
  /** Whether the user asked for it, with `--seat` or in `defaultSeats`. */
  isNamed: boolean;
  spec?: SeatSpec;
  /** What the config must say before it can sit. */
  problem?: string;
  /** The variable that a test would bill, though the user has not allowed that. */
  forbiddenKey?: string;
}

/** The seats that were asked for; or else every CLI, the config's seats and each API with a key. */
export function listCandidates(asked: readonly string[], around: Surroundings): Candidate[] {
  const named = asked.length > 0 ? asked : (around.config.defaultSeats ?? []);
  const offered = asked.length > 0 ? [] : offeredNames(around).filter((n) => !named.includes(n));

  const candidates: Candidate[] = [];
  for (const [index, typed] of [...named, ...offered].entries()) {
    const isNamed = index < named.length;
    const taken = candidates.map(({ name }) => name);
    try {
      const [spec] = nameSeats([typed], around, taken);
      const key = spec?.kind === "api" ? keyOf(spec, around.env) : undefined;
      const forbiddenKey = isNamed || around.useApiKeys ? undefined : key?.variable;
      candidates.push({ name: spec?.name ?? typed, isNamed, spec, forbiddenKey });
    } catch (error) {
      // A slip on the command line is bad usage. One in the config is a finding.
      if (!(error instanceof TribunalError) || (asked.length > 0 && error.code === "usage")) {
        throw error;
      }
      const problem = `${error.message} ${error.next}`;
      candidates.push({ name: typed, isNamed, spec: bareCli(typed, around), problem });
    }
  }
  return candidates;
}

function offeredNames(around: Surroundings): string[] {
  const { seats } = around.config;
  const detected = detectSeats({ ...around, useApiKeys: true });
  const found = [...detected.seats, ...detected.leftOut].map(({ name }) => name);
  // An entry such as `ollama: { baseUrl }` only gives settings to the seats that name a model.
  const configured = Object.keys(seats).filter(
    (name) => !providerNames.some((provider) => provider === name) || seats[name]?.model,
  );
  return [...new Set([...cliNames, ...found, ...configured])];
}

/** A CLI whose family cannot be told still has a version, a login and a fence. */
function bareCli(name: string, { useApiKeys }: Surroundings): SeatSpec | undefined {
  const cli = cliNames.find((cli) => cli === splitName(name)[0]);
  return cli && { kind: "cli", name, family: "", cli, useApiKeys };
}
