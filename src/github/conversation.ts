import { type GitHub, statusOf } from "./client.ts";

export interface Remark {
  id: number;
  author: string;
  body: string;
  url: string;
}

/** A comment on a line, with its replies. */
export interface Thread extends Remark {
  /** The lines that it was made on have changed since. */
  isOutdated: boolean;
  replies: Remark[];
}

/** What the token's own account has posted. Anyone can write a marker, so no other's is read. */
export interface Conversation {
  reviews: Remark[];
  threads: Thread[];
}

interface Posted {
  id: number | bigint;
  user: { login: string } | null;
  body?: string;
  html_url: string;
}

function remarkOf({ id, user, body, html_url: url }: Posted): Remark {
  return { id: Number(id), author: user?.login ?? "", body: body ?? "", url };
}

export async function readConversation(github: GitHub): Promise<Conversation> {
  const { api, pull, token } = github;
  if (!token) return { reviews: [], threads: [] };
  const me = await whoAmI(github);
  const isMine = ({ user }: Posted) => user?.login === me;
  const all = { ...pull, per_page: 100 };
  const reviews = await api.paginate("GET /repos/{owner}/{repo}/pulls/{pull_number}/reviews", all);
  const said = await api.paginate("GET /repos/{owner}/{repo}/pulls/{pull_number}/comments", all);

  const threads = said.filter((comment) => isMine(comment) && !comment.in_reply_to_id);
  return {
    reviews: reviews.filter((one) => isMine(one) && one.state !== "PENDING").map(remarkOf),
    threads: threads.map((first) => ({
      ...remarkOf(first),
      isOutdated: !first.line,
      replies: said.filter(({ in_reply_to_id: to }) => to === first.id).map(remarkOf),
    })),
  };
}

/** The comments on the pull request as a whole. */
export async function readRemarks({ api, repository, pull }: GitHub): Promise<Remark[]> {
  const route = "GET /repos/{owner}/{repo}/issues/{issue_number}/comments";
  const issue = { ...repository, issue_number: pull.pull_number, per_page: 100 };
  return (await api.paginate(route, issue)).map(remarkOf);
}

export async function canWrite({ api, repository }: GitHub, username: string): Promise<boolean> {
  const route = "GET /repos/{owner}/{repo}/collaborators/{username}/permission";
  const answer = await unless([404], api.request(route, { ...repository, username }));
  return ["admin", "write"].includes(answer?.data.permission ?? "none");
}

/** An app's token, such as a workflow's, is refused at /user. */
async function whoAmI({ api }: GitHub): Promise<string> {
  const user = await unless([403], api.request("GET /user"));
  if (user) return user.data.login;
  const query = api.graphql<{ viewer?: { login: string } }>("query { viewer { login } }");
  const app = (await query.catch(() => undefined))?.viewer?.login ?? "github-actions";
  return app.endsWith("[bot]") ? app : `${app}[bot]`;
}

/** The answer, or nothing where it has one of these statuses. */
function unless<T>(statuses: number[], request: Promise<T>): Promise<T | undefined> {
  return request.catch((error) => {
    if (statuses.includes(statusOf(error) ?? 0)) return undefined;
    throw error;
  });
}

const THREADS = `query ($owner: String!, $repo: String!, $number: Int!, $after: String) {
  repository(owner: $owner, name: $repo) { pullRequest(number: $number) {
    reviewThreads(first: 100, after: $after) {
      nodes { id isResolved comments(first: 1) { nodes { fullDatabaseId } } }
      pageInfo { hasNextPage endCursor }
    }
  } }
}`;

interface ThreadPage {
  nodes: { id: string; isResolved: boolean; comments: { nodes: { fullDatabaseId: string }[] } }[];
  pageInfo: { hasNextPage: boolean; endCursor: string };
}

/**
 * Resolves or reopens threads, by the ids of their first comments. That needs `contents: write`,
 * and the comments already say as much, so a refusal is let pass.
 */
export async function resolveThreads(github: GitHub, wanted: ReadonlyMap<number, boolean>) {
  const { api, repository, pull } = github;
  type Answer = { repository: { pullRequest: { reviewThreads: ThreadPage } } };
  const resolveFrom = async (after: string | null): Promise<void> => {
    const answer = await api.graphql<Answer>(THREADS, {
      ...repository,
      number: pull.pull_number,
      after,
    });
    const { nodes, pageInfo } = answer.repository.pullRequest.reviewThreads;
    for (const { id, isResolved, comments } of nodes) {
      if (wanted.get(Number(comments.nodes[0]?.fullDatabaseId)) !== !isResolved) continue;
      const verb = isResolved ? "unresolveReviewThread" : "resolveReviewThread";
      await api.graphql(
        `mutation ($id: ID!) { ${verb}(input: { threadId: $id }) { thread { id } } }`,
        { id },
      );
    }
    if (pageInfo.hasNextPage) await resolveFrom(pageInfo.endCursor);
  };
  if (wanted.size > 0) await resolveFrom(null).catch(() => {});
}
