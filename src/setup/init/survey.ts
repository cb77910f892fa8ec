import { branchAhead } from "../../evidence/change/revisions.ts";
import { findCommit, runGit } from "../../evidence/git.ts";
import { repositoryRoot } from "../../evidence/repository-root.ts";
import { projectFolder } from "../../runs/request.ts";
import { withScratch } from "../../system/scratch.ts";
import { shellWord } from "../../system/shell-word.ts";
import { type DoctorOptions, doctor } from "../doctor/doctor.ts";
import type { Diagnosis } from "../doctor/view.ts";

/** The seats become the user's defaults everywhere, so no project's config may have a say. */
export function surveySeats(options: DoctorOptions): Promise<Diagnosis> {
  return withScratch("init", (cwd) => doctor({ ...options, cwd }));
}

export interface Project {
  folder: string;
  isRepository: boolean;
  /** A command that has something to do here. */
  firstCommand: string;
}

const A_PANEL = 'tribunal panel "Is this project ready for a release?"';

export async function lookAround(cwd?: string): Promise<Project> {
  const here = projectFolder(cwd);
  // Without git, it is no repository.
  const status = await runGit(here, ["--no-optional-locks", "status", "--porcelain"]).catch(
    () => undefined,
  );
  if (status?.code !== 0) return { folder: here, isRepository: false, firstCommand: A_PANEL };

  const folder = projectFolder(await repositoryRoot(here));
  return { folder, isRepository: true, firstCommand: await firstIn(folder, status.stdout !== "") };
}

async function firstIn(repository: string, hasEdits: boolean): Promise<string> {
  const base = await branchAhead(repository);
  if (base) return `tribunal review --base ${shellWord(base)}`;
  if (hasEdits) return "tribunal review";
  return (await findCommit(repository, "HEAD")).id ? "tribunal review --commit HEAD" : A_PANEL;
}
