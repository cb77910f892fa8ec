import { keyOf, providers } from "../seats/api/providers.ts";
import { isInstalled } from "../seats/cli/inspect.ts";
import { cliNames, providerNames, type SeatSpec } from "../seats/spec.ts";
import { TribunalError } from "../system/error.ts";
import { type Naming, nameSeats } from "./name-seats.ts";

export interface Detected {
  /** In order of preference. None has been tried yet. */
  seats: SeatSpec[];
  /** What the user has, but cannot sit as things are. */
  leftOut: { name: string; why: string }[];
}

/** The seats that this machine offers: installed CLIs, then APIs whose keys may be used. */
export function detectSeats(naming: Naming): Detected {
  const { config, env } = naming;
  const clis = cliNames.filter((cli) => isInstalled(cli, env));
  const apis = providerNames.flatMap((provider) => {
    if (config.seats[provider]?.model) return [provider];
    const { model } = providers[provider];
    return model ? [`${provider}:${model}`] : [];
  });

  const detected: Detected = { seats: [], leftOut: [] };
  for (const name of [...clis, ...apis]) {
    try {
      for (const spec of nameSeats([name], naming)) admit(spec, naming, detected);
    } catch (error) {
      if (!(error instanceof TribunalError)) throw error;
      detected.leftOut.push({ name, why: `${error.message} ${error.next}` });
    }
  }
  return detected;
}

function admit(spec: SeatSpec, { config, env, useApiKeys }: Naming, detected: Detected): void {
  const key = spec.kind === "api" ? keyOf(spec, env) : undefined;
  if (key && !key.value) return;
  if (key && !(useApiKeys ?? config.useApiKeys)) {
    const why = `It would bill ${key.variable}. Name it with --seat, or pass --use-api-keys.`;
    detected.leftOut.push({ name: spec.name, why });
  } else {
    detected.seats.push(spec);
  }
}
