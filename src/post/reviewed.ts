import { existsSync } from "node:fs";
import { posix } from "node:path";
import type { ChangedFile } from "../evidence/change/change.ts";
import { readChange } from "../evidence/change/read-change.ts";
import { locate, readAtCommit } from "../evidence/change/repository.ts";
import { findCommit } from "../evidence/git.ts";
import { maskValues } from "../evidence/secrets/mask.ts";
import { maskValue } from "../evidence/secrets.ts";
import { addendaOf, readAddenda } from "../hearing/addenda.ts";
import { placeOf, type RunPlace, storeFolder } from "../hearing/store.ts";
import { dismissed } from "../protocols/review/earlier.ts";
import type { ReviewVerdict } from "../protocols/review/verdict.ts";
import { finishedRun } from "../runs/add-to-run.ts";
import { loadVerdict } from "../runs/stored.ts";
import { viewOf } from "../runs/view-of.ts";
import { TribunalError } from "../system/error.ts";
import { type HeadLines, hashOf, type MarkedThread, type Reviewed } from "./match.ts";

/** A stored review, if what it read is a commit. Line numbers of anything else would mislead. */
export async function readReviewed(run: string, env: NodeJS.ProcessEnv, pr?: number) {
  const { verdict, place } = await finishedRun(run, { env });
  const again = `tribunal review --pr ${pr ?? "NUMBER"}`;
  if (verdict.protocol !== "review") {
    const problem = `Run ${verdict.run} is a ${verdict.protocol}, and only a review is posted.`;
    throw new TribunalError("usage", problem, `Name a review, or run \`${again}\`.`);
  }

  const { project } = verdict.record;
  const { commit, base, files, pullRequest } = verdict.change;
  if (commit && !(existsSync(project) && (await findCommit(project, commit)).id)) {
    const problem = `The commit that run ${verdict.run} reviewed is no longer in ${project}.`;
    throw new TribunalError("input", problem, `Run \`${again}\`.`);
  }
  if (!commit || !base || !(pullRequest || (await isCommitted(project, base, commit, files)))) {
    const what = base ? "uncommitted work" : "no range of commits";
    const problem = `Run ${verdict.run} reviewed ${what}, so its lines may not be the pull request's.`;
    throw new TribunalError("input", problem, `Commit and push, then run \`${again}\`.`);
  }
  return reviewedOf(withDismissals(verdict, place), env);
}

/** What the user has dismissed since is not posted, though a stored outcome never changes. */
function withDismissals(verdict: ReviewVerdict, { folder }: RunPlace): ReviewVerdict {
  const said = addendaOf(readAddenda(folder), "dismissal");
  if (said.length === 0) return verdict;
  const claims = verdict.claims.map((finding) => {
    const dismissal = said.findLast(({ claim }) => claim === finding.id);
    return dismissal ? dismissed(finding, dismissal) : finding;
  });
  const note = "The outcome is from before the latest dismissal. `review --since` gives a new one.";
  return { ...verdict, claims, warnings: [note, ...verdict.warnings] };
}

export async function reviewedOf(
  verdict: ReviewVerdict,
  env: NodeJS.ProcessEnv,
): Promise<Reviewed> {
  const { prefix } = await locate(verdict.record.project);
  const { commit = "HEAD" } = verdict.change;
  const { headline } = await viewOf(verdict);
  return { verdict, headline, commit, prefix, line: await lineOf(verdict, env) };
}

async function isCommitted(project: string, from: string, to: string, read: ChangedFile[]) {
  const { files } = await readChange(project, { kind: "commits", from, to });
  // By content, since which files count as renamed depends on which were left out.
  const contentOf = (some: ChangedFile[]) =>
    some
      .flatMap(({ path, before, blobs }) => [
        `${path}\0${blobs?.after}`,
        ...(before ? [`${before}\0undefined`] : []),
      ])
      .sort()
      .join("\0");
  return contentOf(files) === contentOf(read);
}

async function lineOf(
  { run, parent }: Pick<ReviewVerdict, "run" | "parent">,
  env: NodeJS.ProcessEnv,
) {
  const line = [run];
  while (parent && !line.includes(parent)) {
    line.push(parent);
    parent = (await loadVerdict(placeOf(storeFolder(env), parent)))?.parent ?? null;
  }
  return line;
}

/** A seat may repeat a secret that it came by, and a comment has more readers than the store. */
export async function withoutSecrets(reviewed: Reviewed, token?: string): Promise<Reviewed> {
  const verdict: ReviewVerdict = JSON.parse(maskValues(JSON.stringify(reviewed.verdict), [token]));
  const { value: claims } = await maskValue(verdict.claims);
  return { ...reviewed, verdict: { ...verdict, claims } };
}

export async function readHeadLines(
  { verdict, commit, prefix }: Reviewed,
  threads: readonly MarkedThread[],
): Promise<HeadLines> {
  const paths = new Set(
    threads.map(({ marker }) => posix.relative(`/${prefix}`, `/${marker.path}`)),
  );
  const files = await readAtCommit(verdict.record.project, commit, [...paths].filter(Boolean));
  return new Map(
    [...files].map(([path, bytes]) => [
      posix.join(prefix, path),
      String(bytes).split("\n").map(hashOf),
    ]),
  );
}
