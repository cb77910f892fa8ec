import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { withScratch } from "../../system/scratch.ts";
import { findCommit, git } from "../git.ts";
import { maskValue } from "../secrets.ts";
import type { Change, Patch, ReviewedChange } from "./change.ts";
import { readPatchFile, seriesOf } from "./patch.ts";
import {
  branchOf,
  endsOfCommit,
  endsOfRange,
  messagesOf,
  type Start,
  startOfBranch,
} from "./revisions.ts";

/** How a user names a change. With nothing, it is all uncommitted work. */
export interface Naming {
  staged?: boolean;
  base?: string;
  /** Says in errors where `base` came from. */
  baseLabel?: string;
  commit?: string;
  range?: string;
  patch?: string;
  signal?: AbortSignal;
}

/** A change with its commits pinned, and what is known of it before its files are read. */
export interface Subject {
  change: Change;
  facts: Omit<ReviewedChange, "files">;
  notes: string[];
}

const MOST_MESSAGES = 30;
const MOST_MESSAGE_CHARACTERS = 2000;

export async function findSubject(project: string, naming: Naming): Promise<Subject> {
  const { change, facts, notes } = await pin(project, naming);
  const { value: whole } = await maskValue(facts.messages ?? []);
  const messages = whole
    .map((text) => text.trim())
    .map((text) =>
      text.length > MOST_MESSAGE_CHARACTERS ? `${text.slice(0, MOST_MESSAGE_CHARACTERS)}…` : text,
    );
  return { change, facts: { ...facts, messages }, notes };
}

async function pin(project: string, naming: Naming): Promise<Subject> {
  const { staged, base, baseLabel = "--base", commit, range, patch, signal } = naming;
  const { id: head } = await findCommit(project, "HEAD");
  const between = async (from: string | undefined, to: string, tip: string) => ({
    branch: await branchOf(project, tip),
    commit: to,
    base: from,
    messages: await messagesOf(project, from, to, MOST_MESSAGES),
  });

  if (commit !== undefined) {
    const { from, to, isRoot } = await endsOfCommit(project, commit);
    const facts = await between(isRoot ? undefined : from, to, commit);
    const description = `commit ${to.slice(0, 7)}`;
    return { change: { kind: "commits", from, to }, facts: { description, ...facts }, notes: [] };
  }
  if (range !== undefined) {
    const { from, to, tip } = await endsOfRange(project, range);
    const facts = {
      description: `the commits ${range.replace(/\b([\da-f]{7})[\da-f]{33,}\b/g, "$1")}`,
      ...(await between(from.id, to, tip)),
    };
    return { change: { kind: "commits", from: from.id, to }, facts, notes: notesOn(from) };
  }
  if (base !== undefined) {
    const start = await startOfBranch(project, base, baseLabel);
    const description = `the work since ${start.instead ?? base}`;
    const facts = { description, ...(await between(start.id, head ?? "HEAD", "HEAD")) };
    return { change: { kind: "base", ref: start.id }, facts, notes: notesOn(start) };
  }

  const here = { branch: await branchOf(project, "HEAD"), commit: head };
  if (patch !== undefined) {
    const read = await readPatchFile(patch, "The patch", signal);
    const facts = { description: "a patch", ...here, messages: await messagesIn(read) };
    return { change: { kind: "patch", ...read }, facts, notes: [] };
  }
  const kind = staged ? "staged" : "uncommitted";
  return {
    change: { kind },
    facts: { description: `${kind} work`, ...here, base: head },
    notes: [],
  };
}

function notesOn({ instead }: Start): string[] {
  if (!instead) return [];
  const local = instead.slice(instead.indexOf("/") + 1);
  return [
    `${local} is behind ${instead}, so the commits of ${instead} were left out of the change.`,
  ];
}

function messagesIn(patch: Patch): Promise<string[]> {
  const mails = seriesOf(patch).steps.flatMap(({ mail }) => mail ?? []);
  return withScratch("mail", async (folder) => {
    const messages: string[] = [];
    for (const mail of mails.slice(-MOST_MESSAGES)) {
      const input = Buffer.from(mail, "latin1");
      const headers = await git(folder, ["mailinfo", "message", "patch"], { input });
      const body = await readFile(join(folder, "message"), "utf8");
      messages.push(`${/^Subject: (.*)/m.exec(headers)?.[1] ?? ""}\n\n${body}`);
    }
    return messages;
  });
}
