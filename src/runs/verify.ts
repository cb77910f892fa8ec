import { existsSync } from "node:fs";
import { findCitations } from "../evidence/citations/find.ts";
import { recheckClaims } from "../evidence/citations/recheck.ts";
import type { Verification } from "../evidence/citations/verification.ts";
import { verifyCitations } from "../evidence/citations/verify.ts";
import { verifyFound } from "../evidence/citations/verify-found.ts";
import { repositoryRoot } from "../evidence/repository-root.ts";
import type { Source } from "../evidence/source.ts";
import { commitTree } from "../evidence/sources/commit-tree.ts";
import { workingTree } from "../evidence/sources/working-tree.ts";
import type { Script } from "../ledger/check.ts";
import type { CheckedCitation } from "../ledger/citation.ts";
import type { Verdict } from "../protocols/catalog.ts";
import { TribunalError } from "../system/error.ts";
import { limits, tooLarge } from "../system/limits.ts";
import type { StoreOptions } from "./request.ts";

export interface VerifyOptions extends StoreOptions {
  /** Any prose, a JSON list of citations, or a verdict as JSON. Give this or `run`. */
  text?: string;
  /** A finished run, by its id or a start or end of it. */
  run?: string;
  /** The project. By default the working folder, or for `run` the project that it was about. */
  cwd?: string;
  /** A commit to check against, in place of the files on disk. */
  at?: string;
  /** Runs a review's scripts on that code, and gives each finding `now`. */
  runChecks?: boolean;
  /** False runs them without a sandbox. */
  sandbox?: boolean;
  /** Shows the user the scripts that their own store did not write. Only a yes lets them run. */
  confirmScripts?(scripts: ForeignScript[]): boolean | Promise<boolean>;
  signal?: AbortSignal;
}

export type ForeignScript = Script & { finding: string };

/** Checks the citations of a text, or the evidence of an old verdict. It calls no model. */
export async function verify(options: VerifyOptions): Promise<Verification> {
  const { text, run, cwd, at, env, runChecks } = options;
  const open = (folder: string) =>
    at === undefined ? workingTree(folder) : commitTree(folder, at);
  const recheckIn = async (folder: string, verdict: Verdict) => {
    const checked = await recheck(verdict, await open(folder));
    return runChecks ? withScripts(checked, verdict, folder, options) : checked;
  };

  if (run !== undefined && text === undefined) {
    const verdict = await finishedRun(run, env);
    return recheckIn(cwd ?? projectOf(verdict), verdict);
  }
  if (run !== undefined || text === undefined) {
    throw new TribunalError("usage", "Verify takes a text or a run.", "Give exactly one of them.");
  }
  if (!text.trim()) {
    throw new TribunalError(
      "input",
      "The text is empty.",
      "Give a review, or a list of citations.",
    );
  }
  if (Buffer.byteLength(text) > limits.outputBytes) {
    throw tooLarge("The text", limits.outputBytes, "Verify it in parts.");
  }

  const verdict = await asVerdict(text);
  if (verdict) return recheckIn(cwd ?? (runChecks ? await repositoryRoot(".") : "."), verdict);
  if (runChecks) {
    const problem = "--run-checks runs a review's scripts, and this text is no verdict.";
    throw new TribunalError("usage", problem, "Name a run, or its verdict.json.");
  }

  const citations = findCitations(text);
  const checkIn = async (folder: string) => {
    const source = await open(folder);
    return verifyFound((all) => verifyCitations(source, all), citations);
  };
  const checked = await checkIn(cwd ?? ".");
  if (cwd !== undefined || !checked.some(isMissing)) return { citations: checked };

  // In a subfolder, a review's paths may start here or at the root.
  const root = await repositoryRoot(".");
  if (root === process.cwd()) return { citations: checked };
  const fromRoot = await checkIn(root);
  return { citations: checked.map((here, at) => (isMissing(here) && fromRoot[at]) || here) };
}

const isMissing = ({ status }: CheckedCitation) => status === "missing";

async function recheck({ run, claims: old }: Verdict, source: Source): Promise<Verification> {
  const claims = await recheckClaims(source, old);
  return { citations: claims.flatMap(({ citations }) => citations), run, claims };
}

async function withScripts(
  checked: Verification,
  verdict: Verdict,
  project: string,
  options: VerifyOptions,
): Promise<Verification> {
  const { verifyScripts } = await import("./verify-scripts.ts");
  const results = await verifyScripts(verdict, project, options);
  const claims = verdict.claims.flatMap(({ id, claim, status }) => {
    const known = checked.claims?.find((one) => one.id === id);
    const bare = { id, claim, status, evidence: "unknown" as const, citations: [] };
    return known || results.has(id) ? [{ ...bare, ...known, ...results.get(id) }] : [];
  });
  return { ...checked, claims };
}

async function finishedRun(run: string, env: StoreOptions["env"]): Promise<Verdict> {
  const { readRun } = await import("./stored.ts");
  const result = await readRun(run, { env });
  if (result.state === "finished") return result;

  const problem = `Run ${result.run} is ${result.state}, so it has no verdict to verify.`;
  throw new TribunalError("store", problem, `See \`tribunal show ${result.run}\`.`);
}

function projectOf({ run, record: { project } }: Verdict): string {
  if (existsSync(project)) return project;
  const problem = `The project of run ${run} is no longer at ${project}.`;
  throw new TribunalError("input", problem, "Name its folder with --cwd.");
}

/** A verdict also lists the citations that failed in its run, and those are no news. */
async function asVerdict(text: string): Promise<Verdict | undefined> {
  if (!/^\s*\{/.test(text) || !text.includes('"protocol"')) return undefined;
  const { ProtocolName, parseVerdict } = await import("../protocols/catalog.ts");
  try {
    const data = JSON.parse(text.trim());
    return await parseVerdict(ProtocolName.parse(data.protocol), data);
  } catch {
    return undefined;
  }
}
