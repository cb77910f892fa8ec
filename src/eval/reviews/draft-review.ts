import { commonOptions } from "../../options/common.ts";
import { options as reviewOptions } from "../../protocols/review/declaration.ts";
import { prepare } from "../../protocols/review/prepare.ts";
import { machineFor } from "../../runs/convene.ts";
import { draftCase } from "../../runs/draft-case.ts";
import { projectFolder, requestOf } from "../../runs/request.ts";
import type { StoredCase } from "../../runs/stored.ts";
import type { EvalOptions } from "../options.ts";
import type { KnownChange } from "./change-case.ts";

/** `review --range`, which reads the two commits and their past, and nothing that is on disk. */
export async function draftReview(
  { project, base, head }: KnownChange,
  options: EvalOptions,
): Promise<StoredCase> {
  const range = `${base}..${head}`;
  const request = await requestOf({ ...commonOptions, ...reviewOptions }, { ...options, range });
  const asked = { ...request, cwd: projectFolder(project) };
  return draftCase("review", await prepare(asked, machineFor(asked)), asked);
}
