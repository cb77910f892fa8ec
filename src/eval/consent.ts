import { count } from "../report/phrases.ts";
import { noticeOf, refuseMissingSeats } from "../runs/consent.ts";
import { planRun } from "../runs/dry-run.ts";
import type { Notice, Plan } from "../runs/notice.ts";
import { TribunalError } from "../system/error.ts";
import { caseStateOf } from "./case-run.ts";
import type { AnyCase } from "./cases.ts";
import type { EvalOptions } from "./options.ts";
import type { SetUp } from "./set-up.ts";

const openCases = (setup: SetUp, { fresh }: EvalOptions) =>
  setup.cases.filter((known) => fresh || !caseStateOf(setup, known).hasVerdict);

/** Asks once, for all the cases that have no verdict yet. */
export async function obtainConsent(setup: SetUp, options: EvalOptions): Promise<void> {
  const { env = process.env, confirm } = options;
  const open = setup.isReplay ? [] : openCases(setup, options);
  if (!open[0]) return;
  await refuseMissingSeats(setup.specs, env, setup.budget.maxCost);
  const notice = await noticeOf(await setup.draft(open[0]), env);
  if (!confirm || (await confirm(forAll(notice, setup, open)))) return;
  const next = "Pass --yes to agree in advance.";
  throw new TribunalError("declined", "Declined. Nothing was sent.", next);
}

export async function planEvaluation(setup: SetUp, options: EvalOptions): Promise<Plan> {
  const open = openCases(setup, options);
  const [first] = [...open, ...setup.cases] as [AnyCase];
  const ofFirst = await planRun(await setup.draft(first), options.env ?? process.env);
  return { ...ofFirst, ...forAll(ofFirst, setup, open) };
}

/** The notice of one case, made to speak of all that are open. */
function forAll(notice: Notice, { file, cases }: SetUp, open: readonly AnyCase[]): Notice {
  const projects = [...new Set(open.flatMap(({ project }) => project ?? []))];
  const reading = projects.length > 0 ? `, with what it reads of ${projects.join(", ")}` : "";
  return {
    ...notice,
    project: [file, ...projects].join(", "),
    receives: `${count(open.length, "case")} of ${cases.length} and the others' claims${reading}`,
    mostCalls: notice.mostCalls * open.length,
  };
}
