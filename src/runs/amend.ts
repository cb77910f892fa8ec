import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { basename, resolve } from "node:path";
import { maskValue } from "../evidence/secrets.ts";
import type { SnapshotPlan } from "../evidence/snapshot/plan.ts";
import { Checkout, Settings } from "../hearing/case.ts";
import { readJournal } from "../hearing/journal.ts";
import { amendedCase, participants } from "../hearing/live-run.ts";
import { inheritOwnChecks } from "../hearing/own-checks.ts";
import { newRunId } from "../hearing/store.ts";
import { AMENDMENTS_FILE, type Amendment } from "../ledger/amendment.ts";
import type { amendOptions } from "../options/amend.ts";
import { commonOptions } from "../options/common.ts";
import type { Given } from "../options/option.ts";
import { checkWords, isByAgent } from "../options/users-word.ts";
import { loadProtocol, type Verdict } from "../protocols/catalog.ts";
import { protocolNames } from "../protocols/list.ts";
import type { Seat } from "../seats/seat.ts";
import { TribunalError } from "../system/error.ts";
import { pathWithin, realPath } from "../system/paths.ts";
import { finishedRun } from "./add-to-run.ts";
import { holdCase, type Result } from "./convene.ts";
import { checkOut } from "./deliver.ts";
import { checkoutOf } from "./draft-case.ts";
import { listRuns } from "./list.ts";
import { type Caller, type RunRequest, refuseRecursion, requestOf, settingsOf } from "./request.ts";
import { claimOf } from "./show-claim.ts";
import { loadCase, type StoredCase } from "./stored.ts";

export interface AmendOptions extends Given<typeof amendOptions>, Caller {
  /** Your own seats again, if the run has any. */
  seats?: readonly Seat[];
}

/** Puts a fact or a question to the seats of a finished run, in a child run of one round. */
export async function amend(
  run: string,
  text: string,
  options: AmendOptions = {},
): Promise<Result> {
  const { env = process.env, seats = [], files = [] } = options;
  refuseRecursion(env);
  const said = checkWords("The amendment", text);
  const { place, verdict } = await finishedRun(run, { env });
  const { Rules, amending } = await loadProtocol(verdict.protocol);
  if (!amending) throw await notAmendable(verdict);

  const events = readJournal(place.folder);
  const parent = amendedCase(loadCase(place), events);
  const claim = options.claim === undefined ? undefined : claimOf(verdict, options.claim).id;
  amending.refuse(verdict, claim);
  refuseGone(parent, seats);

  const { project } = parent.snapshot;
  const config = options.config ?? [parent.configFile].find((file) => file && existsSync(file));
  const request = await requestOf(commonOptions, { ...options, cwd: project, config });
  const paths = files.map((file) => (existsSync(file) ? resolve(file) : resolve(project, file)));
  const earlier = verdict.amended?.amendments ?? [];
  const masked = await maskValue(said);
  const amendments: Amendment[] = [
    ...earlier,
    {
      number: earlier.length + 1,
      text: masked.value,
      claim,
      files: paths.map((path) => pathWithin(project, realPath(path) ?? path) ?? basename(path)),
      round: verdict.rounds,
      at: new Date().toISOString(),
      byAgent: isByAgent(options),
    },
  ];

  const stored = { run: parent.run, rules: Rules.parse(parent.rules), snapshot: parent.snapshot };
  const given = amendments.flatMap((amendment) => amendment.files);
  const { rules, snapshot } = (await amending.frame?.(stored, given)) ?? stored;
  const gone = [...snapshot.files, ...snapshot.include].filter((path) => !exists(snapshot, path));
  const notes = [
    ...(masked.count > 0
      ? ["Secrets in what you gave were masked before it was sent or stored."]
      : []),
    ...(await siblingNotes(parent.run, env)),
    ...gone.map((path) => `${path} is gone, so seats cannot read it again.`),
  ];
  const kase: StoredCase = {
    ...(await childOf(parent, request)),
    rules,
    snapshot: withAmendments(snapshot, amendments, paths),
    amending: { amendments, earlier: verdict },
    notes,
  };
  return holdCase(
    async () => kase,
    request,
    seats,
    (folder) => inheritOwnChecks(events, folder),
  );
}

/** One who amends a run twice may expect the second child to know of the first. */
async function siblingNotes(run: string, env: NodeJS.ProcessEnv): Promise<string[]> {
  const sibling = (await listRuns({ env })).find(({ parent }) => parent === run);
  if (!sibling) return [];
  return [`Run ${sibling.run} also goes on from ${run}. Amend that one to keep what it added.`];
}

async function notAmendable({ run, protocol }: Verdict): Promise<TribunalError> {
  const able = [];
  for (const name of protocolNames) if ((await loadProtocol(name)).amending) able.push(name);
  return new TribunalError(
    "usage",
    `Run ${run} is a ${protocol}, and only a ${able.join(" or a ")} can be amended.`,
    "Start a new run with the fact in --context, or record your choice with `tribunal decide`.",
  );
}

function refuseGone({ run, snapshot, seating }: StoredCase, own: readonly Seat[]): void {
  if (!existsSync(snapshot.project)) {
    const problem = `Run ${run} was about ${snapshot.project}, which is gone.`;
    throw new TribunalError("input", problem, "Put the project back there, or start a new run.");
  }
  const missing = participants(seating).find(
    (spec) => spec.kind === "custom" && !own.some(({ name }) => name === spec.name),
  );
  if (!missing) return;
  const problem = `${missing.name} was a seat of the demo, or of the program that held run ${run}.`;
  throw new TribunalError(
    "seats",
    problem,
    "A program passes its `seats` again. Or start a new run.",
  );
}

/** The brief and the seats are the parent's. What a run may do and spend is asked anew. */
async function childOf(parent: StoredCase, request: RunRequest): Promise<StoredCase> {
  const settings = Settings.parse({ ...settingsOf(request), waitOutQuota: false });
  if (settings.out) checkOut(settings.out);
  const { project, change } = parent.snapshot;
  return {
    ...parent,
    run: newRunId(),
    parent: parent.run,
    checkout: change ? parent.checkout : Checkout.parse(await checkoutOf(project)),
    openedAt: new Date().toISOString(),
    seed: randomUUID(),
    settings,
    configFile: request.config && resolve(request.config),
  };
}

const exists = ({ project }: SnapshotPlan, path: string) => existsSync(resolve(project, path));

function withAmendments(plan: SnapshotPlan, amendments: readonly Amendment[], files: string[]) {
  const text = amendments.map(({ number, text }) => `## Amendment ${number}\n\n${text}\n`);
  return {
    ...plan,
    files: [...files, ...plan.files.filter((path) => exists(plan, path))],
    include: plan.include.filter((path) => exists(plan, path)),
    extras: { ...plan.extras, [AMENDMENTS_FILE]: text.join("\n") },
  };
}
