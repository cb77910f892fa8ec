import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { loadConfig } from "../config/config.ts";
import { priceIn } from "../config/seat-entry.ts";
import { openSnapshot } from "../evidence/snapshot/snapshot.ts";
import type { Amendment } from "../hearing/events.ts";
import { openJournal, readJournal } from "../hearing/journal.ts";
import { amendCase, amendedCase, participants, specOf } from "../hearing/live-run.ts";
import { holdRun } from "../hearing/lock.ts";
import { findRun, type RunPlace, saveFile, storeFolder } from "../hearing/store.ts";
import type { Given } from "../options/option.ts";
import type { resumeOptions } from "../options/resume.ts";
import { loadProtocol, type Verdict } from "../protocols/catalog.ts";
import { missingPrice } from "../seats/cost.ts";
import type { Seat } from "../seats/seat.ts";
import type { Price } from "../seats/spec.ts";
import { TribunalError } from "../system/error.ts";
import { cannotSit, obtainConsent, refuseMissingSeats } from "./consent.ts";
import { checkOut, copyRecord, deliver } from "./deliver.ts";
import { detach } from "./detach.ts";
import { execute, HANDED_ON, refuseExpiredChange } from "./execute.ts";
import { type Caller, refuseRecursion, settingsOf } from "./request.ts";
import { checkBench, isOneFamily, specsFor } from "./seating.ts";
import { loadCase, loadVerdict, REOPENED, type StoredCase } from "./stored.ts";
import { lastPause, type Unfinished } from "./unfinished.ts";

export interface ResumeOptions extends Given<typeof resumeOptions>, Caller {
  /** Your own seats again, if the run has any. */
  seats?: readonly Seat[];
}

/** Goes on with a run. What its journal holds is not done twice. */
export async function resume(
  run: string,
  options: ResumeOptions = {},
): Promise<Verdict | Unfinished> {
  const { env = process.env } = options;
  return holding(run, env, async (place) => {
    const verdict = await loadVerdict(place);
    if (verdict && !(await reopens(verdict, options))) return redeliver(place, verdict, options);

    const kase = amendedCase(loadCase(place), readJournal(place.folder));
    if (!(await openSnapshot(place.snapshot))) refuseExpiredChange(kase);
    if (options.out) checkOut(resolve(options.out));
    const amendment = await amendmentOf(kase, verdict, options);
    const journal = openJournal(place.folder);
    try {
      journal.append({ type: "amended", ...amendment });
    } finally {
      journal.close();
    }
    if (verdict) saveFile(place.folder, REOPENED, "");

    if (options.detach) return detach(place, kase, env);
    const newcomers = Object.values(options.replace ?? {}).filter(
      (seat) => typeof seat === "object",
    );
    return execute(place, { ...options, ownSeats: [...(options.seats ?? []), ...newcomers] });
  });
}

export interface AnswerOptions
  extends Pick<ResumeOptions, "env" | "signal" | "onEvent" | "seats" | "detach"> {
  /** Whose answer it is. The first seat that is waited for, by default. */
  seat?: string;
}

/** Hands in a manual seat's answer, and goes on. An answer that does not fit changes nothing. */
export async function answer(
  run: string,
  text: string,
  options: AnswerOptions = {},
): Promise<Verdict | Unfinished> {
  const { env = process.env } = options;
  return holding(run, env, async (place) => {
    const failures = (await loadVerdict(place)) ? [] : (lastPause(readJournal(place.folder)) ?? []);
    const waiting = failures.flatMap(({ kind, seat }) =>
      kind === "waiting" && seat ? [seat] : [],
    );
    const seat = options.seat ?? waiting[0];
    if (!seat || !waiting.includes(seat)) {
      const problem = `Run ${place.run} is not waiting for ${seat ? `${seat}'s` : "an"} answer.`;
      const next =
        waiting.length > 0
          ? `It waits for ${waiting.join(", ")}.`
          : `See \`tribunal show ${place.run}\`.`;
      throw new TribunalError("usage", problem, next);
    }

    const inbox = new Map([[seat, text]]);
    if (!options.detach) return execute(place, { ...options, ownSeats: options.seats, inbox });

    // The answer is judged here, where a refusal can be told. Only then is the run handed on.
    const taken = new AbortController();
    const result = await execute(place, {
      env,
      inbox,
      signal: taken.signal,
      onEvent: (event) =>
        event.type === "answered" && event.seat === seat && taken.abort(HANDED_ON),
    });
    return result.state === "interrupted" ? detach(place, loadCase(place), env) : result;
  });
}

async function holding<T>(
  run: string,
  env: NodeJS.ProcessEnv,
  work: (place: RunPlace) => Promise<T>,
): Promise<T> {
  refuseRecursion(env);
  const place = findRun(storeFolder(env), run);
  const release = holdRun(place);
  try {
    return await work(place);
  } finally {
    release();
  }
}

/** A verdict changes only where it was left open: by a check that waited, or the user's choice. */
async function reopens(
  verdict: Verdict,
  { runChecks, choose, drop = [], replace = {} }: ResumeOptions,
): Promise<boolean> {
  const isOpen = (await loadProtocol(verdict.protocol)).isOpen?.(verdict) ?? false;
  if (drop.length + Object.keys(replace).length > 0 || (choose !== undefined && !isOpen)) {
    throw new TribunalError("usage", `Run ${verdict.run} has finished.`, "Start a new run.");
  }
  return isOpen && (runChecks === true || choose !== undefined);
}

async function redeliver(
  place: RunPlace,
  verdict: Verdict,
  options: ResumeOptions,
): Promise<Verdict> {
  const { out } = settingsOf(options);
  if (out) checkOut(out);
  if (existsSync(join(place.folder, "case.json"))) {
    const kase = amendedCase(loadCase(place), readJournal(place.folder));
    await deliver(place, { ...kase, settings: { ...kase.settings, ...(out && { out }) } }, verdict);
  } else if (out) {
    copyRecord(place, out);
  }
  return verdict;
}

async function amendmentOf(
  kase: StoredCase,
  verdict: Verdict | undefined,
  options: ResumeOptions,
): Promise<Amendment> {
  const { env = process.env, drop = [], replace = {}, resend = false, wait = false } = options;
  const protocol = await loadProtocol(kase.protocol);
  const present = participants(kase.seating).map(({ name }) => name);
  const stranger = [...drop, ...Object.keys(replace)].find((name) => !present.includes(name));
  if (stranger !== undefined) {
    throw new TribunalError(
      "usage",
      `This run has no seat ${stranger}.`,
      `Its seats are ${present.join(", ")}.`,
    );
  }

  if (kase.amending && drop.length + Object.keys(replace).length > 0) {
    const problem = "An amendment is answered by the seats that made the claims, and no others.";
    throw new TribunalError("usage", problem, "Resume with these seats, or start a new run.");
  }

  const choices = (verdict && protocol.choices?.(verdict)) ?? [];
  const choice = choices.find((known) => known.toLowerCase() === options.choose?.toLowerCase());
  if (options.choose !== undefined && choice === undefined) {
    const next =
      choices.length > 0
        ? `Choose ${choices.join(" or ")}.`
        : "Only a committee's fork takes --choose.";
    throw new TribunalError("usage", `"${options.choose}" is no choice in this run.`, next);
  }

  const settings = { ...settingsOf(options), waitOutQuota: wait, choice };
  const asked = { settings, drop: [...drop], replace: await successors(kase, options), resend };
  const amendment = { ...asked, prices: await laterPrices(amendCase(kase, asked), options) };
  if (drop.length + amendment.replace.length === 0) return amendment;

  const amended = amendCase(kase, amendment);
  const sittingIn = ({ seating }: StoredCase) =>
    seating.sitting.map((name) => specOf(seating, name));
  checkBench(
    sittingIn(amended),
    protocol.seats,
    options.allowSameFamily || isOneFamily(sittingIn(kase)),
  );
  await refuseMissingSeats(
    amendment.replace.map(({ spec }) => spec),
    env,
  );
  if (amendment.replace.length > 0) await obtainConsent(amended, options);
  return amendment;
}

/** Under `--max-cost` each API seat needs a price, which the config may have given since. */
async function laterPrices(kase: StoredCase, options: ResumeOptions): Promise<Amendment["prices"]> {
  if (kase.settings.maxCost === undefined) return undefined;
  const prices: Record<string, Price> = {};
  for (const spec of participants(kase.seating)) {
    const missing = await missingPrice(spec);
    if (!missing) continue;
    const price = priceIn((await configOf(kase, options)).seats, spec);
    if (!price) throw cannotSit(spec, missing);
    prices[spec.name] = price;
  }
  return prices;
}

function configOf(kase: StoredCase, { config, env = process.env }: ResumeOptions) {
  return loadConfig({ cwd: kase.snapshot.project, file: config ?? kase.configFile, env });
}

async function successors(kase: StoredCase, options: ResumeOptions): Promise<Amendment["replace"]> {
  const { env = process.env, replace = {} } = options;
  const olds = Object.keys(replace);
  if (olds.length === 0) return [];
  const config = await configOf(kase, options);
  const around = { config, env, useApiKeys: options.useApiKeys ?? config.useApiKeys ?? false };
  const taken = kase.seating.specs.map(({ name }) => name);
  return specsFor(Object.values(replace), around, taken).map((spec, index) => ({
    old: olds[index] ?? "",
    spec,
  }));
}
