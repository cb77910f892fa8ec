import { isSameDefect } from "../findings/fingerprint.ts";
import { connect, type GitHub } from "../github/client.ts";
import { canWrite, type Remark, readConversation, readRemarks } from "../github/conversation.ts";
import { type MarkedThread, markedThreads, matchThreads, stateOf } from "../post/match.ts";
import { readHeadLines, reviewedOf } from "../post/reviewed.ts";
import type { ReviewVerdict } from "../protocols/review/verdict.ts";
import { dismiss } from "../runs/dismiss.ts";
import { annotate } from "./runner.ts";

/** A `/tribunal dismiss`: a reply to a finding's comment, or a comment that gives its id. */
type Request = Remark & { because: string; thread?: MarkedThread; claim?: string };

export interface Dismissals {
  threads: MarkedThread[];
  requests: Request[];
  /** Each is acted on once, or a dismissal that lapsed when its lines changed would come back. */
  seen: string[];
}

const COMMAND = /^\s*\/tribunal\s+dismiss\b[\s:]*(.*)/is;
const ID = /^([A-Z]+\d+)\b[\s:]*(.*)/is;
const MOST_REASON_CHARACTERS = 2000;

const passOver = ({ url }: Remark, why: string) =>
  annotate("notice", "Tribunal dismissed nothing", `${url}: ${why}`);

/** The requests that are new, well formed, and from someone with write access. */
export async function readDismissals(
  pr: number,
  handled: readonly string[],
  env: NodeJS.ProcessEnv,
): Promise<Dismissals> {
  const github = await connect({ project: ".", pr, env });
  const threads = markedThreads((await readConversation(github)).threads);
  const said: (Remark & { thread?: MarkedThread })[] = [
    ...threads.flatMap((thread) => thread.replies.map((reply) => ({ ...reply, thread }))),
    ...(await readRemarks(github)),
  ];
  const asked = said.filter(({ url, body }) => COMMAND.test(body) && !handled.includes(url));
  const writers = await writersAmong(github, asked);

  const requests: Request[] = [];
  for (const remark of asked) {
    const words = COMMAND.exec(remark.body)?.[1]?.trim() ?? "";
    const [, claim, rest = ""] = ID.exec(words) ?? [];
    const because = (remark.thread ? words : rest).slice(0, MOST_REASON_CHARACTERS);
    if (!writers.has(remark.author)) passOver(remark, "Its author has no write access.");
    else if (because) requests.push({ ...remark, because: `${because} (${remark.author})`, claim });
    else passOver(remark, `Write /tribunal dismiss ${remark.thread ? "" : "ID "}REASON.`);
  }
  return { threads, requests, seen: [...handled, ...asked.map(({ url }) => url)] };
}

/** GitHub is asked, since one whom a comment calls a member or a collaborator may only read. */
async function writersAmong(github: GitHub, remarks: readonly Remark[]): Promise<Set<string>> {
  const writers = new Set<string>();
  for (const author of new Set(remarks.map((remark) => remark.author))) {
    if (author && (await canWrite(github, author))) writers.add(author);
  }
  return writers;
}

/**
 * Records dismissals on a run, and says whether there were any. `wasPosted` is false for a run that
 * their authors never saw. Its ids are then others, and a finding must be the very same to count.
 */
export async function honour(
  { threads, requests }: Dismissals,
  verdict: ReviewVerdict,
  { wasPosted, env }: { wasPosted: boolean; env: NodeJS.ProcessEnv },
): Promise<boolean> {
  if (requests.length === 0) return false;
  const reviewed = await reviewedOf(verdict, env);
  const matches = matchThreads(reviewed, threads, await readHeadLines(reviewed, threads));

  let isChanged = false;
  for (const request of requests) {
    const { thread, claim, because } = request;
    const finding = verdict.claims.find((one) => {
      if (!thread) return wasPosted && one.id === claim?.toUpperCase();
      const match = matches.get(one.id);
      if (match?.thread !== thread || !match.isSame) return false;
      return (
        wasPosted ||
        (!thread.isOutdated && isSameDefect(one, { ...one, claim: thread.marker.claim }))
      );
    });
    if (finding && stateOf(finding) === "open") {
      await dismiss(verdict.run, finding.id, because, { env });
      isChanged = true;
    } else if (!thread || [...matches.values()].some((match) => match.thread === thread)) {
      passOver(request, "No open finding is surely the one meant. If it stands, ask again.");
    }
  }
  return isChanged;
}
