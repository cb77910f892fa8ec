import { existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import type { StoreOptions } from "../../runs/request.ts";
import { messageOf, systemCode, TribunalError } from "../../system/error.ts";
import { shipped } from "../../system/package.ts";
import { type Change, madeFolders, placeSkill, removeEmpty, removeSkill } from "./skill-folder.ts";

export const agents = ["claude", "codex", "gemini"] as const;

export type Agent = (typeof agents)[number];

export interface InstallOptions extends StoreOptions {
  agent: Agent;
  /** A project's folder. Without it, the skills are the user's own. */
  project?: string;
  remove?: boolean;
}

export interface Installation {
  agent: Agent;
  /** Where the agent looks for skills. */
  folder: string;
  skills: ({ name: string } & Change)[];
}

const shippedSkills = shipped("skills");

/** Adds one folder for each skill, or takes them away again. What the user changed is kept. */
export function installSkills(options: InstallOptions): Installation {
  const { agent, remove } = options;
  const folder = skillsFolder(options);
  const names = readdirSync(shippedSkills).filter((name) =>
    existsSync(join(shippedSkills, name, "SKILL.md")),
  );
  try {
    const made = Math.max(
      missingFolders(folder),
      ...names.map((name) => madeFolders(join(folder, name))),
    );
    const skills = names.map((name) => ({
      name,
      ...(remove
        ? removeSkill(join(folder, name))
        : placeSkill(join(shippedSkills, name), join(folder, name), made)),
    }));
    if (skills.some(({ result }) => result === "removed")) removeEmpty(folder, made);
    return { agent, folder, skills };
  } catch (cause) {
    if (!systemCode(cause)) throw cause;
    const problem = `The skills in ${folder} cannot be changed: ${messageOf(cause)}`;
    throw new TribunalError("input", problem, "Mend that, and run this again.", { cause });
  }
}

export function skillsFolder({ agent, project, env = process.env }: InstallOptions): string {
  const name = { claude: ".claude", codex: ".agents", gemini: ".gemini" }[agent];
  if (project !== undefined) return resolve(project, name, "skills");
  if (agent === "claude" && env.CLAUDE_CONFIG_DIR) return resolve(env.CLAUDE_CONFIG_DIR, "skills");
  const home = (process.platform === "win32" ? env.USERPROFILE : env.HOME) || homedir();
  return resolve((agent === "gemini" && env.GEMINI_CLI_HOME) || home, name, "skills");
}

function missingFolders(folder: string): number {
  return existsSync(folder) || folder === dirname(folder) ? 0 : 1 + missingFolders(dirname(folder));
}
