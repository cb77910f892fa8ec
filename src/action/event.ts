import { readFileSync } from "node:fs";
import { z } from "zod";
import { findCommit } from "../evidence/git.ts";
import { TribunalError } from "../system/error.ts";
import type { Inputs } from "./inputs.ts";

const Event = z.object({
  pull_request: z
    .object({
      number: z.number(),
      head: z.object({ sha: z.string() }),
      base: z.object({ ref: z.string() }),
    })
    .optional(),
});

type Pull = z.infer<typeof Event>["pull_request"];

/** The pull request that started this job, if one did. */
export function pullOf({ GITHUB_EVENT_PATH: path }: NodeJS.ProcessEnv): Pull {
  return path ? Event.parse(JSON.parse(readFileSync(path, "utf8"))).pull_request : undefined;
}

/** The option that names the change. A review that could not be posted is refused before it costs. */
export async function changeOf({ base, comment }: Inputs, pull: Pull, env: NodeJS.ProcessEnv) {
  if (comment) {
    if (!pull) {
      const problem = "This event is no pull request, so there is nowhere to comment.";
      throw new TribunalError("usage", problem, "Set comment to false for it.");
    }
    if ((await findCommit(".", "HEAD")).id !== pull.head.sha) {
      const problem = "The checkout is not the pull request's head, so its lines may differ.";
      throw new TribunalError("input", problem, "Check out the head.", { remedy: "review-head" });
    }
    if (!base) return { pr: pull.number };
  }
  const branch = env.GITHUB_BASE_REF || pull?.base.ref;
  // Commits only: what an earlier step left in the checkout, such as a login, is no part of it.
  if (base || branch) return { range: `${base ?? `origin/${branch}`}..HEAD` };
  const problem = "This event is no pull request, so the change has no base.";
  throw new TribunalError("usage", problem, "Name a commit in the input base.");
}
