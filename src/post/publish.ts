import { setTimeout as sleep } from "node:timers/promises";
import { connect, GIVE_A_TOKEN, type GitHub, type Reach, statusOf } from "../github/client.ts";
import { type Remark, readConversation, resolveThreads } from "../github/conversation.ts";
import { readDiff } from "../github/diff.ts";
import { readPull, startsLate } from "../github/pull-request.ts";
import { count } from "../report/phrases.ts";
import { TribunalError } from "../system/error.ts";
import { SUMMARY_MARKER } from "./marker.ts";
import { citedPlaces, markedThreads, type Reviewed } from "./match.ts";
import { type Plan, planPost } from "./plan.ts";
import { readHeadLines, withoutSecrets } from "./reviewed.ts";

const MOST_TRIES = 3;
const SETTLE_MS = 2000;

/**
 * Brings a pull request up to date with a review. Nothing is remembered but what the pull request
 * shows, so a try that broke off at any point is finished by the next.
 */
export async function publish(stored: Reviewed, reach: Reach, isDryRun: boolean) {
  const github = await connect(reach);
  if (!github.token && !isDryRun) {
    throw new TribunalError("config", "There is no token to post with.", GIVE_A_TOKEN);
  }
  const reviewed = await withoutSecrets(stored, github.token);

  let takesAnchors = true;
  for (let tries = 1; ; tries++) {
    const { plan, summary, url } = await survey(github, reviewed, takesAnchors);
    if (isDryRun) return { plan, url };
    try {
      return { plan, url: await carryOut(github, reviewed.commit, plan, summary) };
    } catch (error) {
      const status = statusOf(error) ?? 0;
      // GitHub does not say which anchor it refuses, so the new findings all go in the summary.
      if (status === 422 && plan.comments.length > 0) takesAnchors = false;
      // A large review can time out, and appear all the same.
      else if (status >= 500 && tries < MOST_TRIES) await sleep(SETTLE_MS * tries);
      else throw error;
    }
  }
}

async function survey(github: GitHub, reviewed: Reviewed, takesAnchors: boolean) {
  const { verdict, commit, prefix } = reviewed;
  const pull = await readPull(github);
  const { head, number, html_url: url } = pull;
  if (head.sha !== commit) {
    const [ours, theirs] = [commit, head.sha].map((id) => id.slice(0, 7));
    throw new TribunalError(
      "input",
      `Run ${verdict.run} reviewed ${ours}, but the head of pull request #${number} is ${theirs}.`,
      `If yours is newer, push it. Else check out the head, and run \`tribunal review --pr ${number}\`.`,
      { remedy: "review-head" },
    );
  }

  const conversation = await readConversation(github);
  const threads = markedThreads(conversation.threads);
  const cited = verdict.claims.flatMap((finding) => citedPlaces(finding, verdict));
  const diff = await readDiff(github, takesAnchors ? cited.map(({ path }) => prefix + path) : []);
  const { base = commit, pullRequest } = verdict.change;
  const isPart =
    pullRequest?.number !== number &&
    (await startsLate(github, verdict.record.project, pull, base));
  const lines = await readHeadLines(reviewed, threads);
  const plan = planPost(reviewed, { threads, diff, head: lines, isPart });
  const summary = conversation.reviews.find(({ body }) => body.startsWith(SUMMARY_MARKER));
  return { plan, summary, url };
}

/** Gives the address of the summary. */
async function carryOut(github: GitHub, commit: string, plan: Plan, summary?: Remark) {
  const { api, pull, repository } = github;
  const comments = plan.comments.map(({ finding: _, ...comment }) => comment);
  const create = async (body: string) => {
    const review = { ...pull, commit_id: commit, event: "COMMENT", body, comments } as const;
    return (await api.request("POST /repos/{owner}/{repo}/pulls/{pull_number}/reviews", review))
      .data;
  };

  const url = summary?.url ?? (await create(plan.summary)).html_url;
  // A review cannot gain comments, so later ones come in a review that points to the first.
  if (summary && comments.length > 0) {
    const news = `${count(comments.length, "new finding")} in ${commit.slice(0, 7)}`;
    await create(`Tribunal has ${news}. [The summary](${url}) has the verdict.`);
  }
  if (summary && summary.body !== plan.summary) {
    const route = "PUT /repos/{owner}/{repo}/pulls/{pull_number}/reviews/{review_id}";
    await api.request(route, { ...pull, review_id: summary.id, body: plan.summary });
  }
  for (const { comment, body } of plan.updates) {
    const route = "PATCH /repos/{owner}/{repo}/pulls/comments/{comment_id}";
    await api.request(route, { ...repository, comment_id: comment, body });
  }

  // What only looks fixed is left for a person to resolve.
  const settled = plan.updates.filter(({ state }) => state !== "looks-fixed");
  await resolveThreads(github, new Map(settled.map((one) => [one.comment, one.state !== "open"])));
  return url;
}
