import type { ReviewedChange } from "../evidence/change/change.ts";
import { branchOf } from "../evidence/change/revisions.ts";
import { findCommit, git, runGit } from "../evidence/git.ts";
import { maskValues } from "../evidence/secrets/mask.ts";
import { maskSecrets } from "../evidence/secrets.ts";
import { TribunalError } from "../system/error.ts";
import { REMOTES } from "./address.ts";
import { connect, type GitHub, type Reach } from "./client.ts";

const MOST_DESCRIPTION_CHARACTERS = 8000;

export async function readPull({ api, pull }: GitHub) {
  const { data } = await api.request("GET /repos/{owner}/{repo}/pulls/{pull_number}", pull);
  if (data?.head?.sha) return data;
  const problem = "The server's answer is no pull request.";
  throw new TribunalError("github", problem, "Check GITHUB_API_URL: it is the API's address.");
}

type Pull = Awaited<ReturnType<typeof readPull>>;

/** A pull request as a review takes it: from its base to the commit that is checked out. */
export async function pullToReview(reach: Reach) {
  const { project, pr } = reach;
  const github = await connect(reach);
  const pull = await readPull(github);
  const head = pull.head.sha;

  if ((await runGit(project, ["merge-base", "--is-ancestor", "--", head, "HEAD"])).code !== 0) {
    const problem = `The head of pull request #${pr}, ${head.slice(0, 7)}, is not checked out.`;
    const next = `Run \`gh pr checkout ${pr}\`, or push first. For unpushed work, pass --base.`;
    throw new TribunalError("input", problem, next, { remedy: "review-head" });
  }
  const isAhead = (await findCommit(project, "HEAD")).id !== head;
  const isDirty = (await git(project, ["status", "--porcelain", "--untracked-files=no"])) !== "";
  const notes = [
    isAhead && `HEAD has commits that #${pr} lacks, so this review cannot be posted there yet.`,
    isDirty && "Your uncommitted work is no part of the pull request, and was not reviewed.",
  ].filter((note) => note !== false);

  const masked = async (text: string) => (await maskSecrets(maskValues(text, [github.token]))).text;
  const pullRequest: ReviewedChange["pullRequest"] = {
    number: pr,
    title: await masked(pull.title),
    description: (await masked(pull.body ?? "")).trim().slice(0, MOST_DESCRIPTION_CHARACTERS),
  };
  const names = [...REMOTES.map((remote) => `refs/remotes/${remote}`), "refs/heads"];
  const targets = await Promise.all(names.map((at) => branchOf(project, `${at}/${pull.base.ref}`)));
  return {
    base: await baseOf(github, project, pull),
    pullRequest,
    notes,
    target: targets.find(Boolean),
  };
}

/** Whether a review that starts at this commit misses some of the pull request's own. */
export async function startsLate(github: GitHub, project: string, pull: Pull, start: string) {
  const base = await baseOf(github, project, pull);
  return (await runGit(project, ["merge-base", "--is-ancestor", "--", start, base])).code !== 0;
}

/** The base branch may be ahead of this clone. Where the head left it is in any whole clone. */
async function baseOf({ api, repository }: GitHub, project: string, { base, head }: Pull) {
  if ((await findCommit(project, base.sha)).id) return base.sha;
  const { data } = await api.request("GET /repos/{owner}/{repo}/compare/{basehead}", {
    ...repository,
    basehead: `${base.sha}...${head.sha}`,
    per_page: 1,
  });
  const { id } = await findCommit(project, data.merge_base_commit.sha);
  if (id) return id;
  const problem = `This clone lacks the commit where the pull request left ${base.ref}.`;
  const next = "Run git fetch --unshallow.";
  throw new TribunalError("input", problem, next, { remedy: "fetch-history" });
}
