import { stripVTControlCharacters } from "node:util";
import { type Brief, type BriefInput, freezeBrief } from "../brief/brief.ts";
import { parseBrief } from "../brief/parse.ts";
import { limits } from "../system/limits.ts";
import { readTextFile } from "../system/text-file.ts";
import type { Request } from "./common.ts";

/**
 * The brief that a request gives. `fallback` supplies what it leaves out, and `own` holds the
 * protocol's options, which outrank the rest.
 */
export async function readBrief(
  request: Request,
  { fallback = {}, own = {} }: { fallback?: BriefInput; own?: BriefInput } = {},
): Promise<Brief> {
  const { briefFile, brief = {}, question, context, language, constraints = [], signal } = request;
  // Text that was saved from a terminal has colour codes.
  const read = async (path: string) =>
    stripVTControlCharacters(await readTextFile(path, "The brief", limits.briefBytes, signal));
  const file = briefFile ? await parseBrief(await read(briefFile), briefFile) : {};
  const flags = { question, context, language, constraints: [...constraints] };
  const parts = [file, brief, { ...own, ...flags }];
  const hasQuestion = parts.some((part) => part.question?.trim());
  return freezeBrief(hasQuestion ? { ...fallback, question: undefined } : fallback, ...parts);
}
