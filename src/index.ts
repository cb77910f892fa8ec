import { amendOptions } from "./options/amend.ts";
import { checkOptions, type Given } from "./options/option.ts";
import { resumeOptions } from "./options/resume.ts";
import {
  loadDeclaration,
  type OwnOptions,
  optionsOf,
  type ProtocolName,
} from "./protocols/catalog.ts";
import { type AmendOptions, amend as amendChecked } from "./runs/amend.ts";
import { convene as conveneChecked, type Result } from "./runs/convene.ts";
import type { ConveneOptions } from "./runs/request.ts";
import { type ResumeOptions, resume as resumeChecked } from "./runs/resume.ts";

export type { BriefInput } from "./brief/brief.ts";
export type { Verification } from "./evidence/citations/verification.ts";
export { type Posting, type PostOptions, post } from "./post/post.ts";
export type { Verdict } from "./protocols/catalog.ts";
export type { Format } from "./report/formats.ts";
export { cancelRun } from "./runs/cancel.ts";
export { type DecideOptions, decide, type RetroOptions, retro } from "./runs/decide.ts";
export { dismiss } from "./runs/dismiss.ts";
export { type ListOptions, listRuns } from "./runs/list.ts";
export { type LookBack, lookBack } from "./runs/look-back.ts";
export { render } from "./runs/render.ts";
export type { RunEvent } from "./runs/request.ts";
export { type AnswerOptions, answer } from "./runs/resume.ts";
export { readRun, waitForRun } from "./runs/stored.ts";
export { type VerifyOptions, verify } from "./runs/verify.ts";
export type { Seat, SeatReply, SeatRequest } from "./seats/seat.ts";
export { TribunalError } from "./system/error.ts";
export type { AmendOptions, Result, ResumeOptions };

export type OptionsOf<Name extends ProtocolName> = ConveneOptions & Given<OwnOptions<Name>>;

/** Holds a run of any protocol. All that can be refused is, before any call. */
export async function convene<Name extends ProtocolName>(
  name: Name,
  options: OptionsOf<Name> = {},
): Promise<Result<Name>> {
  const declared = optionsOf(await loadDeclaration(name));
  return conveneChecked(name, { ...options, ...checkOptions(declared, options) });
}

/** Goes on with a run. What its journal holds is not done twice. */
export async function resume(run: string, options: ResumeOptions = {}) {
  return resumeChecked(run, { ...options, ...checkOptions(resumeOptions, options) });
}

/** Puts a fact or a question to the seats of a finished run, in a child run of one round. */
export async function amend(run: string, text: string, options: AmendOptions = {}) {
  return amendChecked(run, text, { ...options, ...checkOptions(amendOptions, options) });
}

// Shorthands for `convene`.
export type PanelOptions = OptionsOf<"panel">;
export type ReviewOptions = OptionsOf<"review">;
export type DebateOptions = OptionsOf<"debate">;
export type TiebreakOptions = OptionsOf<"tiebreak">;
export type CommitteeOptions = OptionsOf<"committee">;
export type DuelOptions = OptionsOf<"duel">;

export const panel = (options: PanelOptions) => convene("panel", options);
export const review = (options?: ReviewOptions) => convene("review", options);
export const debate = (options: DebateOptions) => convene("debate", options);
export const tiebreak = (options: TiebreakOptions) => convene("tiebreak", options);
export const committee = (options: CommitteeOptions) => convene("committee", options);
export const duel = (options: DuelOptions) => convene("duel", options);
