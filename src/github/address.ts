import { runGit } from "../evidence/git.ts";
import { TribunalError } from "../system/error.ts";
import { runProcess } from "../system/process.ts";

/** Where a project's pull requests are. */
export interface Address {
  api: URL;
  owner: string;
  repo: string;
  /** Its server is github.com, or one that the user named. A remote could name any. */
  isVouched: boolean;
}

/** In a clone of a fork, pull requests are the upstream's. */
export const REMOTES = ["upstream", "origin"];

export async function findAddress(project: string, env: NodeJS.ProcessEnv): Promise<Address> {
  const [named, server] = [env.GITHUB_REPOSITORY?.trim(), env.GITHUB_API_URL?.trim()];
  const remote = named && server ? undefined : await remoteOf(project);
  const [, owner, repo] = /^([\w.-]+)\/([\w.-]+)$/.exec(named || remote?.path || "") ?? [];
  if (!owner || !repo) {
    const problem = named
      ? "GITHUB_REPOSITORY is no repository's name."
      : "No remote of this project names a repository on GitHub.";
    throw new TribunalError("config", problem, "Set GITHUB_REPOSITORY to OWNER/NAME.");
  }

  const api = URL.parse(server || apiOf(remote?.host ?? "github.com"));
  if (!api || !/^https?:$/.test(api.protocol) || api.username || api.password) {
    const next = "Write it as https://api.github.com, or https://HOST/api/v3.";
    throw new TribunalError("config", "GITHUB_API_URL is no plain web address.", next);
  }
  return { api, owner, repo, isVouched: Boolean(server) || api.host === "api.github.com" };
}

function apiOf(host: string): string {
  if (/^(www\.|ssh\.)?github\.com$/.test(host)) return "https://api.github.com";
  return host.endsWith(".ghe.com") ? `https://api.${host}` : `https://${host}/api/v3`;
}

async function remoteOf(project: string) {
  const names = (await runGit(project, ["remote"])).stdout.split("\n").filter(Boolean);
  const name = REMOTES.find((usual) => names.includes(usual)) ?? names[0];
  if (!name) return undefined;
  const typed = (await runGit(project, ["remote", "get-url", "--", name])).stdout.trim();
  const url = URL.parse(typed.includes("://") ? typed : `ssh://${typed.replace(/:\/?/, "/")}`);
  if (!url?.hostname) return undefined;
  const host = (url.protocol === "https:" ? url.host : url.hostname).toLowerCase();
  return { host, path: url.pathname.replace(/^\/|(\.git)?\/?$/g, "") };
}

/** The environment's token, else the login that `gh` has for that server. */
export async function findToken({ api, isVouched }: Address, env: NodeJS.ProcessEnv) {
  const given = isVouched && (env.GITHUB_TOKEN?.trim() || env.GH_TOKEN?.trim());
  if (given) return given;
  const { code, stdout } = await runProcess({
    command: "gh",
    args: ["auth", "token", "--hostname", api.host.replace(/^api\./, "")],
    // Not the project, where Windows would find a program named gh first.
    cwd: import.meta.dirname,
    // It would give these for any host.
    env: isVouched ? env : { ...env, GH_ENTERPRISE_TOKEN: "", GITHUB_ENTERPRISE_TOKEN: "" },
    signal: AbortSignal.timeout(30_000),
  });
  return (code === 0 && stdout.trim()) || undefined;
}
