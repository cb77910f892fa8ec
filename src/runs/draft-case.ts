import { randomUUID } from "node:crypto";
import { resolve } from "node:path";
import type { Brief } from "../brief/brief.ts";
import { renderBrief } from "../brief/render.ts";
import type { Config } from "../config/config.ts";
import { maskValue } from "../evidence/secrets.ts";
import type { SnapshotPlan } from "../evidence/snapshot/plan.ts";
import {
  type Case,
  FORMAT,
  type ProtocolName,
  type Seating,
  type Settings,
} from "../hearing/case.ts";
import { newRunId } from "../hearing/store.ts";
import { protocols } from "../protocols/catalog.ts";
import { TribunalError } from "../system/error.ts";
import { limits } from "../system/limits.ts";
import { readTextFile } from "../system/text-file.ts";
import { chooseSeats } from "./choose-seats.ts";
import { checkOut } from "./deliver.ts";
import type { ConveneOptions } from "./options.ts";
import {
  type Bench,
  checkBench,
  type SeatChoice,
  type Surroundings,
  specsFor,
  withRoles,
} from "./seating.ts";
import { settingsOf } from "./settings.ts";

/** What a protocol's front end makes of the options. */
export interface Preparation<Name extends ProtocolName> {
  protocol: Name;
  brief: Brief;
  rules: unknown;
  /** In place of `options.seats` and the config's. Empty for a run that calls no model. */
  seats?: readonly SeatChoice[];
  /** In place of the protocol's own bounds. */
  bench?: Bench;
  roles?: Readonly<Record<string, SeatChoice | undefined>>;
  /** An office whose holder does not argue, where three or more were chosen for the user. */
  spareRole?: string;
  snapshot?: Partial<SnapshotPlan>;
  /** What the providers receive, if it is not the brief and the project. */
  receives?: string;
  /** Said in the notice, and in the verdict's record. */
  notes?: readonly string[];
}

const defaults: Settings = {
  timeoutSeconds: 600,
  runChecks: false,
  sandbox: true,
  smokeTest: true,
  waitOutQuota: false,
};

export async function draftCase(
  prepared: Preparation<ProtocolName>,
  options: ConveneOptions,
  { config, project }: { config: Config; project: string },
): Promise<Case> {
  const run = newRunId();
  const { timeout, maxCalls, maxCost, runChecks } = config;
  const configured = settingsOf({ timeout, maxCalls, maxCost, runChecks });
  const settings = { ...defaults, ...configured, ...settingsOf(options) };
  if (settings.out) checkOut(settings.out);
  const ownChecks = ownChecksOf(options);

  const { files = [] } = options;
  const piped: Record<string, string> = files.includes("-")
    ? { "stdin.txt": await readPiped(options) }
    : {};

  const { seating, notes } = await seat(prepared, options, config, settings);
  const { firstExtras = [], ...plan } = prepared.snapshot ?? {};
  const extras = { ...plan.extras, ...piped };
  const masked = await maskValue({ brief: prepared.brief, rules: prepared.rules, extras });
  if (masked.count > 0)
    notes.push("Secrets in what you gave were masked before it was sent or stored.");

  const { brief, rules } = masked.value;
  const snapshot: SnapshotPlan = {
    project,
    wholeProject: options.project ?? true,
    files: files.filter((path) => path !== "-").map((path) => resolve(project, path)),
    include: [...(options.include ?? [])],
    history: false,
    ...plan,
    firstExtras: [...firstExtras, ...Object.keys(piped)],
    extras: { "brief.md": renderBrief(brief), ...masked.value.extras },
  };
  const readable = snapshot.wholeProject ? project : "the files that you named";
  return {
    format: FORMAT,
    run,
    protocol: prepared.protocol,
    openedAt: new Date().toISOString(),
    seed: randomUUID(),
    brief,
    rules,
    seating,
    settings,
    snapshot,
    ownChecks,
    caveat: options.caveat,
    configFile: options.config && resolve(options.config),
    receives:
      prepared.receives ?? `the brief, the others' claims, and what it reads of ${readable}`,
    notes,
  };
}

async function seat(
  prepared: Preparation<ProtocolName>,
  options: ConveneOptions,
  config: Config,
  { smokeTest, timeoutSeconds }: Settings,
): Promise<{ seating: Seating; notes: string[] }> {
  const { env = process.env, useApiKeys = config.useApiKeys ?? false, signal } = options;
  const {
    bench = protocols[prepared.protocol].seats,
    roles = {},
    spareRole,
    notes = [],
  } = prepared;
  const around: Surroundings = { config, env, useApiKeys };
  const named = prepared.seats ?? (options.seats?.length ? options.seats : config.defaultSeats);
  if (named) {
    const sitting = specsFor(named, around);
    checkBench(sitting, bench, options.allowSameFamily);
    return { seating: withRoles(sitting, roles, around), notes: [...notes] };
  }

  const most = Math.min(config.maxSeats, bench.most + (spareRole ? 1 : 0));
  const onNote = (text: string) =>
    options.onEvent?.({ type: "note", text, at: new Date().toISOString() });
  const test = smokeTest && !options.dryRun ? { timeoutSeconds, signal, onNote } : undefined;
  const found = await chooseSeats(around, { most, test });
  const canSpare = spareRole && found.chosen.length > 2;
  const officer = canSpare ? (roles[spareRole] ?? found.chosen.at(-1)?.name) : undefined;
  const sitting = found.chosen.filter(({ name }) => name !== officer).slice(0, bench.most);
  const seating = withRoles(sitting, canSpare ? { ...roles, [spareRole]: officer } : roles, around);
  return { seating, notes: [...notes, ...found.notes] };
}

async function readPiped({ signal }: ConveneOptions): Promise<string> {
  const text = await readTextFile("-", "The file", limits.fileBytes, signal);
  if (text.trim()) return text;
  throw new TribunalError(
    "input",
    "--file - got nothing on stdin.",
    "Pipe one thing in, and name the rest.",
  );
}

function ownChecksOf({ checks = {} }: ConveneOptions): Case["ownChecks"] {
  return Object.entries(checks).map(([name, command]) => {
    if (/^[\w-]{1,40}$/.test(name) && command.trim()) return { name, command };
    const next = "Write it as NAME=COMMAND, with a name of letters and digits: tests=npm test.";
    throw new TribunalError("usage", `The check "${name}" is not well formed.`, next);
  });
}
