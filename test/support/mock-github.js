// A pull request on loopback, over a real repository. It refuses what GitHub's own description of
// its API does not allow, and what GitHub is known to refuse beyond that.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { text } from "node:stream/consumers";
import Ajv from "ajv";

const require = createRequire(import.meta.url);
const description = require("@octokit/openapi/generated/api.github.com.json");
const ajv = new Ajv({ strict: false });
const MOST_BODY = 65_536;

export const BOT = "github-actions[bot]";

/** Who holds each token. */
const tokens = { "token-of-a-workflow": BOT, "token-of-a-maintainer": "maintainer" };

const PULL = "/repos/{owner}/{repo}/pulls/{pull_number}";

const refusal = (status, message, headers) => ({ status, data: { message }, headers });

export const rateLimited = (seconds, status = 403) =>
  refusal(status, "You have exceeded a secondary rate limit.", { "retry-after": String(seconds) });

/**
 * Pull request 7 of acme/shop, from `base` to the commit that was last pushed. `intercept` sees each
 * request, and may answer in its place; `act` carries the request out.
 */
export async function mockGitHub(repository, { base = "main", pageSize = 100 } = {}) {
  const env = { PATH: process.env.PATH };
  const git = (...args) => execFileSync("git", args, { cwd: repository, env, encoding: "utf8" });
  let lastId = 0;
  const remark = (login, body) => {
    const id = ++lastId;
    return { id, user: { login }, body, html_url: `https://github.test/acme/shop/pull/7#r${id}` };
  };

  const hub = {
    title: "Raise the limit",
    description: "Delivery is free from 100.",
    base: git("rev-parse", base).trim(),
    head: "",
    writers: ["maintainer"],
    /** Whether the token has `contents: write`. */
    mayResolve: true,
    reviews: [],
    comments: [],
    remarks: [],
    requests: [],
    /** The requests that the API's description does not allow. */
    violations: [],
    intercept: (_request, act) => act(),
    push() {
      hub.head = git("rev-parse", "HEAD").trim();
      for (const comment of hub.comments.filter(({ side }) => side === "RIGHT")) {
        const at = linesOf(comment.path).indexOf(comment.stoodOn);
        comment.line = at < 0 ? null : at + 1;
      }
    },
    reply: ({ id }, login, body) =>
      hub.comments.push({ ...remark(login, body), in_reply_to_id: id }),
    say: (login, body) => hub.remarks.push(remark(login, body)),
    threads: () => hub.comments.filter((comment) => !comment.in_reply_to_id),
    writes: () => hub.requests.filter(({ route }) => /^(?!GET).* \/repos/.test(route)),
  };
  hub.push();

  const linesOf = (path) => git("show", `${hub.head}:${path}`).split("\n");

  function files() {
    const diff = git("-c", "core.quotePath=false", "diff", "-M", `${hub.base}...${hub.head}`);
    return diff
      .split(/^diff --git /m)
      .slice(1)
      .map((part) => {
        const [, before, filename] = /^a\/(.+) b\/(.+)/.exec(part);
        const patch = /^@@.*/ms.exec(part)?.[0].replace(/\n$/, "");
        return { filename, patch, ...(before !== filename && { previous_filename: before }) };
      });
  }

  function isAnchored(shown, { path, line, side = "RIGHT", start_line: start, start_side }) {
    if (start !== undefined && (start >= line || start_side !== side)) return false;
    const patch = shown.find(({ filename }) => filename === path)?.patch ?? "";
    return [...patch.matchAll(/^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))?/gm)].some((header) => {
      const [first, size = 1] = header.slice(side === "LEFT" ? 1 : 3);
      return (start ?? line) >= Number(first) && line < Number(first) + Number(size);
    });
  }

  function createReview({ login, body: { commit_id, event, body, comments = [] } }) {
    const shown = files();
    if (!body || commit_id !== hub.head || !comments.every((one) => isAnchored(shown, one))) {
      return refusal(422, "Unprocessable Entity");
    }
    const state = event === "COMMENT" ? "COMMENTED" : (event ?? "PENDING");
    hub.reviews.push({ ...remark(login, body), state, commit_id });
    for (const comment of comments) {
      const stoodOn = comment.side === "RIGHT" && linesOf(comment.path)[comment.line - 1];
      hub.comments.push({ ...comment, ...remark(login, comment.body), stoodOn });
    }
    return { data: hub.reviews.at(-1) };
  }

  const edit =
    (list, key) =>
    ({ login, params, body }) => {
      const found = hub[list].find(({ id }) => id === Number(params[key]));
      if (found?.user.login !== login) return refusal(found ? 403 : 404, "Not yours");
      return { data: Object.assign(found, body) };
    };

  const paged =
    (list) =>
    ({ url }) => {
      const size = Math.min(pageSize, Number(url.searchParams.get("per_page") ?? 30));
      const page = Number(url.searchParams.get("page") ?? 1);
      const [all, next] = [list(), new URL(url)];
      next.searchParams.set("page", page + 1);
      const headers = page * size < all.length ? { link: `<${next}>; rel="next"` } : {};
      return { data: all.slice((page - 1) * size, page * size), headers };
    };

  function graphql({ login, body: { query, variables } }) {
    if (query.includes("viewer")) return { data: { data: { viewer: { login } } } };
    if (query.startsWith("mutation")) {
      if (!hub.mayResolve) return { data: { errors: [{ type: "FORBIDDEN", message: "No." }] } };
      const thread = hub.comments.find(({ id }) => `T${id}` === variables.id);
      thread.isResolved = !query.includes("unresolve");
      return { data: { data: {} } };
    }
    const nodes = hub.threads().map(({ id, isResolved = false }) => {
      return { id: `T${id}`, isResolved, comments: { nodes: [{ fullDatabaseId: String(id) }] } };
    });
    const reviewThreads = { nodes, pageInfo: { hasNextPage: false } };
    return { data: { data: { repository: { pullRequest: { reviewThreads } } } } };
  }

  const routes = {
    "GET /user": ({ login }) =>
      login === BOT ? refusal(403, "Resource not accessible by integration") : { data: { login } },
    [`GET ${PULL}`]: () => ({
      data: {
        ...{ number: 7, title: hub.title, body: hub.description },
        ...{ base: { ref: base, sha: hub.base }, head: { sha: hub.head } },
        html_url: "https://github.test/acme/shop/pull/7",
      },
    }),
    "GET /repos/{owner}/{repo}/compare/{basehead}": () => ({
      data: { merge_base_commit: { sha: git("merge-base", base, hub.head).trim() } },
    }),
    [`GET ${PULL}/files`]: paged(files),
    [`GET ${PULL}/reviews`]: paged(() => hub.reviews),
    [`GET ${PULL}/comments`]: paged(() => hub.comments),
    "GET /repos/{owner}/{repo}/issues/{issue_number}/comments": paged(() => hub.remarks),
    "GET /repos/{owner}/{repo}/collaborators/{username}/permission": ({ params }) => ({
      data: { permission: hub.writers.includes(params.username) ? "write" : "read" },
    }),
    [`POST ${PULL}/reviews`]: createReview,
    [`PUT ${PULL}/reviews/{review_id}`]: edit("reviews", "review_id"),
    "PATCH /repos/{owner}/{repo}/pulls/comments/{comment_id}": edit("comments", "comment_id"),
    "POST /graphql": graphql,
  };

  function act(request) {
    const { route, params = {}, login, body } = request;
    const violation = violationOf(request);
    if (violation) {
      hub.violations.push(violation);
      return refusal(422, violation);
    }
    if (!login) return refusal(401, "Bad credentials");
    const { owner = "acme", repo = "shop", pull_number: number = "7" } = params;
    if (`${owner}/${repo}#${number}` !== "acme/shop#7") return refusal(404, "Not Found");
    const bodies = [body, ...(body?.comments ?? [])].map((one) => one?.body ?? "");
    if (bodies.some(({ length }) => length > MOST_BODY)) return refusal(422, "Body is too long");
    return routes[route](request);
  }

  const server = createServer(async (incoming, outgoing) => {
    const url = new URL(incoming.url, hub.env.GITHUB_API_URL);
    const sent = await text(incoming);
    const request = {
      ...routeOf(Object.keys(routes), `${incoming.method} ${url.pathname}`),
      ...{ url, body: sent ? JSON.parse(sent) : undefined },
      login: tokens[incoming.headers.authorization?.split(" ")[1]],
    };
    hub.requests.push(request);
    const { status = 200, data, headers } = await hub.intercept(request, () => act(request));
    outgoing.writeHead(status, { "content-type": "application/json", ...headers });
    outgoing.end(JSON.stringify(data));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  hub.env = {
    GITHUB_API_URL: `http://127.0.0.1:${server.address().port}`,
    GITHUB_REPOSITORY: "acme/shop",
  };
  hub.close = () => server.close().closeAllConnections();
  return hub;
}

function routeOf(routes, asked) {
  for (const route of routes) {
    const match = new RegExp(`^${route.replace(/\{(\w+)\}/g, "(?<$1>[^/]+)")}$`).exec(asked);
    if (match) return { route, params: match.groups };
  }
  return { route: asked };
}

function violationOf({ route, url, body }) {
  if (route === "POST /graphql") return undefined;
  const [method, path] = route.split(" ");
  const operation = description.paths[path]?.[method.toLowerCase()];
  if (!operation) return `${route} is not served`;

  const known = (operation.parameters ?? []).map(({ $ref, name }) =>
    $ref ? description.components.parameters[$ref.split("/").at(-1)].name : name,
  );
  const unknown = [...url.searchParams.keys()].find((name) => !known.includes(name));
  if (unknown) return `${route} takes no ${unknown}`;

  const schema = operation.requestBody?.content["application/json"].schema;
  if (!schema) return body ? `${route} takes no body` : undefined;
  return ajv.validate(closed(schema), body) ? undefined : `${route}: ${ajv.errorsText()}`;
}

/** GitHub would pass over a misspelt field in silence. */
function closed(schema) {
  if (schema.properties) schema.additionalProperties = false;
  for (const part of [schema.items, ...Object.values(schema.properties ?? {})])
    if (part) closed(part);
  return schema;
}
