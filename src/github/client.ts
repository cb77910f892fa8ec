import { setTimeout as sleep } from "node:timers/promises";
import { Octokit } from "@octokit/core";
import { paginateRest } from "@octokit/plugin-paginate-rest";
import { fetchFor } from "../seats/api/transport.ts";
import { messageOf, TribunalError } from "../system/error.ts";
import { ownVersion } from "../system/package.ts";
import { findAddress, findToken } from "./address.ts";

const Client = Octokit.plugin(paginateRest);

/** One pull request, and the means to reach it. */
export interface GitHub {
  api: InstanceType<typeof Client>;
  repository: { owner: string; repo: string };
  pull: { owner: string; repo: string; pull_number: number };
  token?: string;
}

export interface Reach {
  project: string;
  pr: number;
  env: NodeJS.ProcessEnv;
  signal?: AbortSignal;
}

/** What Octokit throws. A request that got no answer has the status 500 and no `response`. */
interface Refusal {
  status?: number;
  response?: { headers: Record<string, string | undefined> };
}

const MOST_TRIES = 4;
const MOST_WAIT_SECONDS = 120;
const DEADLINE_MS = 60_000;

export const GIVE_A_TOKEN = "Set GITHUB_TOKEN or GH_TOKEN, or run `gh auth login`.";

/** Every request that fails throws a `TribunalError`, whose status `statusOf` gives. */
export async function connect({ project, pr, env, signal }: Reach): Promise<GitHub> {
  const address = await findAddress(project, env);
  const { api: server, owner, repo } = address;
  const token = await findToken(address, env);
  if (!token && !address.isVouched) {
    const problem = `The project's remote is on ${server.host}, for which gh has no login.`;
    const next = "If that is GitHub, set GITHUB_API_URL. For other hosts, see --format rdjson.";
    throw new TribunalError("config", problem, next);
  }

  // A renamed repository redirects. Fetch takes the token to no other server.
  const send = fetchFor(server, env, "follow");
  const api = new Client({
    auth: token,
    baseUrl: server.href.replace(/\/+$/, ""),
    userAgent: `tribunal/${ownVersion()}`,
    request: {
      fetch(url: string, init: RequestInit) {
        const ends = [AbortSignal.timeout(DEADLINE_MS), ...(signal ? [signal] : [])];
        return send(url, { ...init, signal: AbortSignal.any(ends) });
      },
    },
  });

  api.hook.wrap("request", async (request, options) => {
    for (let tries = 1; ; tries++) {
      try {
        return await request(options);
      } catch (error) {
        signal?.throwIfAborted();
        const refusal = error as Refusal;
        // A POST that broke off may have been carried out.
        const mayRepeat = options.method !== "POST" && (refusal.status ?? 0) >= 500;
        const seconds = rateLimitOf(refusal) ?? (mayRepeat ? tries : Infinity);
        if (seconds > MOST_WAIT_SECONDS || tries === MOST_TRIES) {
          throw explain(refusal, `${owner}/${repo}#${pr}`, server, token);
        }
        await sleep(seconds * 1000, undefined, { signal });
      }
    }
  });
  return { api, repository: { owner, repo }, pull: { owner, repo, pull_number: pr }, token };
}

/** The HTTP status behind an error of this client. */
export function statusOf(error: unknown): number | undefined {
  return error instanceof TribunalError ? (error.cause as Refusal | undefined)?.status : undefined;
}

/** The seconds that GitHub asks to wait, if it refused for that reason. */
function rateLimitOf(refusal: Refusal): number | undefined {
  const { status, response: { headers = {} } = {} } = refusal;
  if (status !== 403 && status !== 429) return undefined;
  if (Number(headers["retry-after"]) >= 0) return Number(headers["retry-after"]);
  const reset = Number(headers["x-ratelimit-reset"]);
  if (headers["x-ratelimit-remaining"] === "0" && reset) {
    return Math.max(1, reset + 1 - Date.now() / 1000);
  }
  return status === 429 || /rate limit/i.test(messageOf(refusal)) ? 60 : undefined;
}

function explain(refusal: Refusal, pull: string, server: URL, token?: string): TribunalError {
  const { status, response } = refusal;
  const words = messageOf(refusal).replace(/ - https:\S+$/, "");
  const said = (token ? words.replaceAll(token, "[the token]") : words).slice(0, 300);
  // Only the status is kept: Octokit's error holds the whole request.
  const failure = (problem: string, next: string) =>
    new TribunalError("github", problem, next, { cause: { status } });

  const wait = rateLimitOf(refusal);
  if (wait !== undefined) {
    const next = `Try again in ${Math.max(1, Math.ceil(wait / 60))} min.`;
    return failure("GitHub's rate limit is reached.", token ? next : GIVE_A_TOKEN);
  }
  if (!response) {
    const next = "Check the network, HTTPS_PROXY and GITHUB_API_URL, and try again.";
    return failure(`${server.host} did not answer: ${said}`, next);
  }
  if (status === 401) return failure(`${server.host} did not accept the token.`, GIVE_A_TOKEN);
  if (status === 403) {
    const next = "To post, a token needs `pull-requests: write`, which a fork's workflow lacks.";
    return failure(`GitHub refused access to ${pull}: ${said}`, token ? next : GIVE_A_TOKEN);
  }
  if (status === 404) {
    const access = token ? "The token must be able to read the repository." : GIVE_A_TOKEN;
    const next = `Check the number, and set GITHUB_REPOSITORY if it is another's. ${access}`;
    return failure(`GitHub does not show ${pull}.`, next);
  }
  return failure(`GitHub answered ${status}: ${said}`, "Try again: nothing is posted twice.");
}
