import { type Brief, type BriefInput, freezeBrief } from "../brief/brief.ts";
import { parseBrief } from "../brief/parse.ts";
import { limits } from "../system/limits.ts";
import { readTextFile } from "../system/text-file.ts";
import type { ConveneOptions } from "./options.ts";

/** The brief that the options give. `fallback` supplies what they leave out. */
export async function readBrief(
  options: ConveneOptions,
  fallback: BriefInput = {},
): Promise<Brief> {
  const { briefFile, brief = {}, question, context, signal } = options;
  const read = (path: string) => readTextFile(path, "The brief", limits.briefBytes, signal);
  const file = briefFile ? await parseBrief(await read(briefFile), briefFile) : {};
  const parts = [file, brief, { question, context }];
  const hasQuestion = parts.some((part) => part.question?.trim());
  return freezeBrief(hasQuestion ? { ...fallback, question: undefined } : fallback, ...parts);
}
