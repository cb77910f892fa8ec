import { providers } from "../seats/api/providers.ts";
import { defaultModel } from "../seats/cli/setup.ts";
import { familyOf, normalFamily } from "../seats/family.ts";
import { kindOf, kindsKeys } from "../seats/kinds.ts";
import { cliNames, providerNames, type SeatSpec, type SpecOf } from "../seats/spec.ts";
import { TribunalError } from "../system/error.ts";
import type { Config } from "./config.ts";
import { MODEL_NAME } from "./schema.ts";
import { lookUp, type SeatEntry } from "./seat-entry.ts";

export interface Naming {
  config: Config;
  env: NodeJS.ProcessEnv;
  /** Overrides the config's. */
  useApiKeys?: boolean;
}

/** The CLIs that are made for one family. The others run any vendor's models. */
const homeFamilies: Partial<Record<SpecOf<"cli">["cli"], string>> = {
  codex: "openai",
  claude: "anthropic",
  gemini: "google",
  grok: "xai",
};

/** The seats that these names stand for. A name that repeats, or is `taken`, gets a number. */
export function nameSeats(names: string[], naming: Naming, taken: string[] = []): SeatSpec[] {
  const used = new Set(taken);
  return names.map((raw) => {
    const typed = raw.trim();
    let name = typed;
    for (let count = 2; used.has(name); count++) name = `${typed}-${count}`;
    used.add(name);

    const entry = lookUp(typed, naming.config.seats);
    if (entry.model !== undefined && !MODEL_NAME.test(entry.model)) {
      const next = "Write the name after the colon, as in codex:gpt-5.5, or leave the colon out.";
      throw new TribunalError("usage", `The seat "${typed}" does not name a model.`, next);
    }
    const spec = specOf(name, typed, entry, naming);
    checkKeys(typed, entry, spec);
    return spec;
  });
}

function specOf(name: string, typed: string, entry: SeatEntry, naming: Naming): SeatSpec {
  const { base, family: stated, replacesModel, model, ...settings } = entry;
  const familyFor = (model: string | undefined, fallback?: string) => {
    const told = model && familyOf(model);
    const family = (replacesModel && told) || (stated && normalFamily(stated)) || told || fallback;
    if (family) return family;
    throw unknownFamily(typed, model);
  };

  const cli = cliNames.find((cli) => cli === base);
  if (cli) {
    const useApiKeys = naming.useApiKeys ?? naming.config.useApiKeys ?? false;
    const home = homeFamilies[cli];
    const usual = model ?? defaultModel(cli, naming.env);
    const family = familyFor(usual, home ?? (cli === "qwen" && !usual ? "alibaba" : undefined));
    // Where the family rests on the user's default model, that model must stay for the run.
    return { kind: "cli", name, family, cli, model: home ? model : usual, useApiKeys, ...settings };
  }

  const provider = providerNames.find((provider) => provider === base);
  if (provider) {
    if (!model) {
      const next = `Name one, as in ${typed}:${providers[provider].model ?? "MODEL"}.`;
      throw new TribunalError("usage", `The seat "${typed}" has no model.`, next);
    }
    const seller = settings.baseUrl ? undefined : providers[provider].family;
    const maker = provider === "openrouter" && /^(?!openrouter\/)([^/]+)\//.exec(model)?.[1];
    const family = familyFor(model, maker ? normalFamily(maker) : seller);
    return { kind: "api", name, family, provider, model, ...settings };
  }

  if (settings.command) {
    const { command, env } = settings;
    return { kind: "command", name, family: familyFor(model), model, command, env };
  }

  // What follows the colon is a label, and nobody can tell which model really answers.
  const family = normalFamily(stated ?? model ?? name);
  return { kind: "manual", name, family, host: base === "host" };
}

function checkKeys(typed: string, entry: SeatEntry, spec: SeatSpec): void {
  const { keys } = kindOf(spec);
  const stray = kindsKeys.find((key) => key in entry && !keys.includes(key));
  if (!stray) return;
  const problem = `The config sets "${stray}" on "${typed}", which no ${spec.kind} seat takes.`;
  throw new TribunalError("config", problem, "Remove it, or make it a seat of another kind.");
}

function unknownFamily(typed: string, model: string | undefined): TribunalError {
  const problem = model
    ? `Tribunal cannot tell who trained "${model}", the model of the seat "${typed}".`
    : `Tribunal cannot tell who trained the model of the seat "${typed}".`;
  const start = model ? "Set" : `Name its model, as in ${typed}:MODEL, or set`;
  const setting = `seats: { ${JSON.stringify(typed)}: { family: acme } }`;
  return new TribunalError("config", problem, `${start} its family in the config: ${setting}`);
}
