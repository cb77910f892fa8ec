import { join } from "node:path";
import { digest } from "../hearing/live-run.ts";
import { storeFolder } from "../hearing/store.ts";

/** Holds the user's answers to questions that are asked only once. */
export const consentFolder = (env: NodeJS.ProcessEnv) => join(storeFolder(env), "consent");

/** The file that says "yes" or "no" to running seats' scripts for a project. */
export const scriptsAnswerPath = (env: NodeJS.ProcessEnv, project: string) =>
  join(consentFolder(env), `scripts-${digest(project)}`);
