import {
  type McpServer,
  ResourceNotFoundError,
  ResourceTemplate,
} from "@modelcontextprotocol/server";
import type { Verdict } from "../protocols/catalog.ts";
import { oneLine } from "../report/inert.ts";
import { listRuns, type RunSummary } from "../runs/list.ts";
import { render } from "../runs/render.ts";
import { readRun } from "../runs/stored.ts";
import type { Unfinished } from "../runs/unfinished.ts";
import { TribunalError } from "../system/error.ts";
import { pathWithin } from "../system/paths.ts";
import { type Bounds, confinedRun } from "./bounds.ts";
import { hostTurn } from "./host-turn.ts";

interface Document {
  description: string;
  mimeType: string;
  /** Nothing, where the run has no such document. */
  read(run: Verdict | Unfinished): Promise<string | undefined>;
}

const documents = {
  report: {
    description: "The whole verdict of a run, with its evidence and its record.",
    mimeType: "text/markdown",
    read: async (run) => (run.state === "finished" ? render(run, "markdown") : undefined),
  },
  verdict: {
    description: "The whole verdict of a run, as data.",
    mimeType: "application/json",
    read: async (run) => (run.state === "finished" ? render(run, "json") : undefined),
  },
  adr: {
    description: "A decision record of a run, fit to commit.",
    mimeType: "text/markdown",
    read: async (run) => (run.state === "finished" ? render(run, "adr") : undefined),
  },
  prompt: {
    description: "The prompt that waits for your answer as the host seat.",
    mimeType: "text/markdown",
    read: async (run) => (run.state === "finished" ? undefined : hostTurn(run)?.prompt),
  },
} satisfies Record<string, Document>;

export const uriOf = (run: string, document: keyof typeof documents) =>
  `tribunal://runs/${run}/${document}`;

const MOST_LISTED = 20;

export function addResources(server: McpServer, bounds: Bounds): void {
  for (const [name, { read, description, mimeType }] of Object.entries(documents)) {
    const list = name === "report" ? () => listReports(bounds) : undefined;
    const template = new ResourceTemplate(`tribunal://runs/{run}/${name}`, { list });
    server.registerResource(
      name,
      template,
      { description, mimeType },
      async ({ href }, { run }) => {
        const text = await confinedRun(bounds, String(run))
          .then((id) => readRun(id))
          .then(read, (error) => {
            throw error instanceof TribunalError
              ? new ResourceNotFoundError(href, error.message)
              : error;
          });
        if (text !== undefined) return { contents: [{ uri: href, mimeType, text }] };
        throw new ResourceNotFoundError(href, `Run ${run} has no ${name} now. Call wait.`);
      },
    );
  }
}

/** The runs about the server's folder, newest first. */
export async function runsWithin({ root }: Bounds, search?: string): Promise<RunSummary[]> {
  const runs = await listRuns({ search });
  return runs.filter(({ project }) => project && pathWithin(root, project) !== undefined);
}

async function listReports(bounds: Bounds) {
  const finished = (await runsWithin(bounds)).filter(({ state }) => state === "finished");
  const resources = finished.slice(0, MOST_LISTED).map(({ run, protocol, outcome, question }) => ({
    uri: uriOf(run, "report"),
    name: run,
    description: `${protocol}, ${outcome}: ${oneLine(question ?? "")}`,
  }));
  return { resources };
}
