import { z } from "zod";
import { Brief } from "../brief/brief.ts";
import { holdsHome } from "../evidence/project-files.ts";
import { repositoryRoot } from "../evidence/repository-root.ts";
import { readAddenda } from "../hearing/addenda.ts";
import { Checkout } from "../hearing/case.ts";
import { findRun, listRunIds, placeOf, type RunPlace, storeFolder } from "../hearing/store.ts";
import { Outcome } from "../ledger/outcome.ts";
import { ProtocolName, type Verdict } from "../protocols/catalog.ts";
import { addendumText } from "../report/addenda.ts";
import { TribunalError } from "../system/error.ts";
import { pathWithin } from "../system/paths.ts";
import { projectFolder, type StoreOptions } from "./request.ts";
import { loadCase, peekVerdict, stateOf } from "./stored.ts";
import type { Unfinished } from "./unfinished.ts";

export interface RunSummary {
  run: string;
  /** Null, as is the question, where the run is damaged. */
  protocol: ProtocolName | null;
  state: Verdict["state"] | Unfinished["state"] | "damaged";
  outcome: Verdict["outcome"] | null;
  question: string | null;
  project: string | null;
  branch: string | null;
  parent: string | null;
  openedAt: string | null;
}

export interface ListOptions extends StoreOptions {
  /** Only the runs about the project that `cwd` lies in. */
  here?: boolean;
  cwd?: string;
  /** Only the runs that hold all these words, in any letter case. */
  search?: string;
}

/** The stored runs, newest first. */
export async function listRuns(options: ListOptions = {}): Promise<RunSummary[]> {
  const { env = process.env, here, cwd, search = "" } = options;
  const isWanted = here ? await projectsAround(projectFolder(cwd), env) : () => true;
  const words = search.toLowerCase().split(/\s+/).filter(Boolean);
  const store = storeFolder(env);
  const runs: RunSummary[] = [];
  for (const run of listRunIds(store)) {
    const { summary, texts } = await entryOf(placeOf(store, run));
    if (!isWanted(summary.project)) continue;
    const text = words.length > 0 ? stringsIn([summary, texts()]).join("\n").toLowerCase() : "";
    if (words.every((word) => text.includes(word))) runs.push(summary);
  }
  return runs.toSorted((a, b) => (b.openedAt ?? "").localeCompare(a.openedAt ?? ""));
}

/** One run, named by its id or by a start or end of it. */
export async function summaryOf(run: string, env = process.env): Promise<RunSummary> {
  return (await entryOf(findRun(storeFolder(env), run))).summary;
}

/** Projects within this repository, and one that holds this folder, unless that is the home. */
async function projectsAround(folder: string, env: NodeJS.ProcessEnv) {
  const root = await repositoryRoot(folder).catch(() => folder);
  const known = new Map<string, boolean>();
  const isAround = (project: string) =>
    pathWithin(root, project) !== undefined ||
    (pathWithin(project, folder) !== undefined && !holdsHome(project, env));
  return (project: string | null) => {
    if (project === null) return false;
    if (!known.has(project)) known.set(project, isAround(project));
    return known.get(project);
  };
}

const stringsIn = (value: unknown): string[] =>
  typeof value === "string" ? [value] : Object.values(value ?? {}).flatMap(stringsIn);

/** As much of a verdict as a list needs. Checking the whole of each would take most of the time. */
const Head = z.object({
  protocol: ProtocolName,
  outcome: Outcome,
  parent: z.string().nullable().default(null),
  brief: Brief,
  claims: z.array(z.object({ claim: z.string() })),
  amended: z.object({ amendments: z.array(z.object({ text: z.string() })) }).optional(),
  record: z.object({ project: z.string(), openedAt: z.string(), branch: Checkout.shape.branch }),
});

async function entryOf(place: RunPlace): Promise<{ summary: RunSummary; texts(): unknown }> {
  const { run } = place;
  try {
    const head = peekVerdict(place, Head);
    if (head) {
      const { protocol, outcome, parent, brief, claims, amended, record } = head;
      const question = brief.question.slice(0, 200);
      const summary = {
        run,
        protocol,
        state: "finished" as const,
        outcome,
        question,
        ...record,
        parent,
      };
      return { summary, texts: () => [brief, claims, amended, addedTo(place)] };
    }
    const { state, outcome } = await stateOf(place);
    const {
      protocol,
      brief,
      snapshot,
      checkout,
      parent = null,
      openedAt,
      amending,
    } = loadCase(place);
    const where = { project: snapshot.project, openedAt, branch: checkout?.branch ?? null, parent };
    const question = brief.question.slice(0, 200);
    return {
      summary: { run, protocol, state, outcome, question, ...where },
      texts: () => [brief, amending?.amendments],
    };
  } catch (error) {
    if (!(error instanceof TribunalError)) throw error;
    const what = { protocol: null, outcome: null, question: null };
    const where = { project: null, openedAt: null, branch: null, parent: null };
    return { summary: { run, state: "damaged", ...what, ...where }, texts: () => [] };
  }
}

function addedTo({ folder }: RunPlace): string[] {
  try {
    return readAddenda(folder).map(addendumText);
  } catch (error) {
    // `show` names the damaged line, which is no reason to list no run.
    if (error instanceof TribunalError) return [];
    throw error;
  }
}
