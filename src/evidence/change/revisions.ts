import { TribunalError } from "../../system/error.ts";
import { findCommit, git, runGit } from "../git.ts";
import { emptyTree, locate } from "./repository.ts";

/** Where a change starts, as an id. `instead` names the ref that stood in for the user's. */
export interface Start {
  id: string;
  instead?: string;
}

const UNSHALLOW = "In a shallow clone, run git fetch --unshallow first.";
const FETCH = { remedy: "fetch-history" } as const;

/** Where `HEAD` left `ref`. `label` says where that name came from, as in "--base". */
export async function startOfBranch(project: string, ref: string, label: string): Promise<Start> {
  await locate(project);
  return forkPoint(project, await commitNamed(project, ref, label), ref, "HEAD");
}

/** The commits that `git log A..B` lists, as one change. */
export async function endsOfRange(project: string, range: string) {
  await locate(project);
  const [left, right, ...more] = range.split(/\.\.\.?/).map((side) => side || "HEAD");
  if (!left || !right || more.length > 0) {
    const next = "Write it as main..feature. For one commit, pass --commit.";
    throw new TribunalError("usage", `--range ${range} is not a range.`, next);
  }
  const [first, to] = [
    await commitNamed(project, left, "In --range,"),
    await commitNamed(project, right, "In --range,"),
  ];
  const start = await forkPoint(project, first, left, to, right);
  // The range may be just what the remote branch has gained.
  const from = start.id === to ? { id: (await mergeBase(project, first, to)) ?? to } : start;
  return { from, to, tip: right };
}

/** A commit against its first parent. */
export async function endsOfCommit(project: string, ref: string) {
  await locate(project);
  const to = await commitNamed(project, ref, "--commit");
  // In a shallow clone, only the commit's own text tells that it has a parent.
  const parent = /^tree \w+\nparent (\w+)/.exec(
    await git(project, ["cat-file", "commit", to]),
  )?.[1];
  if (parent && !(await findCommit(project, parent)).id) {
    throw new TribunalError("input", `The parent of ${ref} is not here.`, UNSHALLOW, FETCH);
  }
  return { from: parent ?? (await emptyTree(project)), to, isRoot: !parent };
}

/** The branch that `ref` is, if it is one. */
export async function branchOf(project: string, ref: string): Promise<string | undefined> {
  return /^refs\/(?:heads|remotes)\/(.+)/.exec(await fullName(project, ref))?.[1];
}

/** The branch that others are merged into, under the shortest name that it has here. */
export async function defaultBranch(project: string): Promise<string | undefined> {
  const format = "--format=%(refname:lstrip=2) %(symref:lstrip=3)";
  const { stdout } = await runGit(project, [
    "for-each-ref",
    format,
    "refs/heads",
    "refs/remotes/origin",
  ]);
  const branches = new Map(stdout.split("\n").map((row) => row.split(" ") as [string, string]));
  const firstOf = (...names: string[]) =>
    names.flatMap((name) => [name, `origin/${name}`]).find((name) => name && branches.has(name));

  const remote = branches.get("origin/HEAD");
  if (remote) return firstOf(remote);
  const configured = async () => (await runGit(project, ["config", "init.defaultBranch"])).stdout;
  return firstOf("main", "master") ?? firstOf((await configured()).trim(), "trunk", "develop");
}

/** The name for `--base` that would review this branch's own commits, if it has any. */
export async function branchAhead(project: string): Promise<string | undefined> {
  const main = await defaultBranch(project);
  const { id: head } = await findCommit(project, "HEAD");
  if (!main || !head) return undefined;
  // On the default branch itself, they are those that are not yet pushed.
  const base = (await branchOf(project, "HEAD")) === main ? await upstreamOf(project, main) : main;
  return base && (await mergeBase(project, base, head)) !== head ? base : undefined;
}

/** The latest messages of the commits that touch the project after `from`, oldest first. */
export async function messagesOf(
  project: string,
  from: string | undefined,
  to: string,
  most: number,
) {
  const commits = from ? [to, `^${from}`] : [to];
  const args = ["log", "-z", `-${most}`, "--reverse", "--format=%B", ...commits, "--", "."];
  return (await git(project, args)).split("\0").slice(0, -1);
}

/** A local branch may trail its remote one, whose newer commits are then not this change's. */
async function forkPoint(
  project: string,
  commit: string,
  ref: string,
  tip: string,
  name = tip,
): Promise<Start> {
  const id = await mergeBase(project, commit, tip);
  if (!id) {
    const problem = `${ref} and ${name} have no commit in common.`;
    throw new TribunalError("input", problem, `Name another base. ${UNSHALLOW}`, FETCH);
  }
  const upstream = await upstreamOf(project, ref);
  const later = upstream && (await mergeBase(project, `refs/remotes/${upstream}`, tip));
  const trails = later && later !== id && (await mergeBase(project, id, later)) === id;
  return trails ? { id: later, instead: upstream } : { id };
}

/** The remote branch of the same name. One of another name is only what it was cut from. */
export async function upstreamOf(project: string, ref: string): Promise<string | undefined> {
  const name = /^refs\/heads\/(.+)/.exec(await fullName(project, ref))?.[1];
  if (!name || !ref.endsWith(name)) return undefined;
  const tracked = /^refs\/remotes\/(.+)/.exec(await fullName(project, `${name}@{upstream}`))?.[1];
  return tracked?.endsWith(`/${name}`) ? tracked : branchOf(project, `refs/remotes/origin/${name}`);
}

async function commitNamed(project: string, ref: string, label: string): Promise<string> {
  const { id } = await findCommit(project, ref);
  if (id) return id;
  const remote = await branchOf(project, `refs/remotes/origin/${ref}`);
  const next = remote
    ? `Did you mean ${remote}?`
    : ref.includes("..")
      ? "For a range, pass --range."
      : "Check its spelling, or fetch it first.";
  throw new TribunalError(
    "input",
    `${label} ${ref} is no branch, tag or commit here.`,
    next,
    FETCH,
  );
}

export async function mergeBase(
  project: string,
  a: string,
  b: string,
): Promise<string | undefined> {
  return (await runGit(project, ["merge-base", a, b])).stdout.trim() || undefined;
}

async function fullName(project: string, ref: string): Promise<string> {
  const args = [
    "rev-parse",
    "--verify",
    "--quiet",
    "--symbolic-full-name",
    "--end-of-options",
    ref,
  ];
  return (await runGit(project, args)).stdout;
}
