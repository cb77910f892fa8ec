import { isProof } from "../../findings/scripts-again.ts";
import { showsDefect } from "../../ledger/proof.ts";
import { evidence, quote, section, text, under } from "../../report/blocks.ts";
import { gistOf } from "../../report/gist.ts";
import { count, listOf } from "../../report/phrases.ts";
import type { Account, Block, Step } from "../../report/view.ts";
import { checkFiles } from "../examination/claim-view.ts";
import { unrunScripts } from "../examination/wager-view.ts";
import { findingBlock } from "./finding-view.ts";
import type { Finding, ReviewVerdict } from "./verdict.ts";

const OLDER = "older than this change";
const YOURS = "dismissed by you";
const groups = [
  "confirmed",
  "contested",
  "unexamined",
  "fixed",
  YOURS,
  OLDER,
  "dismissed",
] as const;

type Group = (typeof groups)[number];

function groupOf({ history, old, standing }: Finding): Group {
  if (history === "fixed") return "fixed";
  return history === "dismissed" ? YOURS : old ? OLDER : standing;
}

export function reviewAccount(verdict: ReviewVerdict): Account {
  const { run, claims, summaries, change, outcome, reason } = verdict;
  const having = (group: Group) => claims.filter((one) => groupOf(one) === group);
  const blocksOf = (findings: Finding[]) => findings.map((one) => findingBlock(one, verdict));
  const inFull = (title: string, group: Group) => section(title, blocksOf(having(group)));

  const tally = groups
    .filter((group) => having(group).length > 0)
    .map((group) => `${having(group).length} ${group}`);
  const standing = [...having("confirmed"), ...having("contested"), ...having("unexamined")];
  const seriousFirst = standing.toSorted((a, b) => Number(b.decisive) - Number(a.decisive));
  const gists = (findings: Finding[]) => blocksOf(findings).map(gistOf);
  return {
    title: "Review",
    ...headlineOf(verdict),
    // A refusal's headline has said it.
    basis: outcome === "dont" ? "" : reason,
    warnings: unrunScripts(
      run,
      claims.filter(({ whenOpen }) => !whenOpen),
    ),
    lead: [],
    digest: [
      ...gists(seriousFirst),
      ...under("Fixed", gists(having("fixed"))),
      ...under("Dismissed by you", gists(having(YOURS))),
      ...under("Older than this change", gists(having(OLDER))),
      ...under("Serious, but dismissed", gists(having("dismissed").filter((f) => f.decisive))),
    ],
    scope: `${scopeOf(verdict)} ${tally.length > 0 ? `Findings: ${listOf(tally)}.` : "No findings."}`,
    next: verdict.record.demo ? [] : stepsAfter(verdict, standing),
    findings: { list: claims, change },
    sections: [
      ...inFull("Confirmed", "confirmed"),
      ...inFull("Contested", "contested"),
      ...inFull("Unexamined", "unexamined"),
      ...inFull("Fixed", "fixed"),
      ...inFull("Dismissed by you", YOURS),
      ...inFull("Older than this change", OLDER),
      ...inFull("Dismissed", "dismissed"),
      ...section("Lenses", lensBlocks(verdict)),
      ...section(
        "What each seat checked",
        summaries.flatMap((s) => [quote(s.summary, s.seat), ...evidence(s.citations)]),
      ),
    ],
    files: checkFiles(claims),
  };
}

function stepsAfter({ run, change, claims }: ReviewVerdict, standing: readonly Finding[]): Step[] {
  const pr = change.pullRequest?.number;
  const post: Step[] = pr ? [[`Post it on #${pr}`, `tribunal post ${run}`]] : [];
  if (standing.length === 0) return post;
  // Only its script can close a finding that a script proved.
  const hasProof = claims.some(({ checks }) => checks.some(isProof));
  const flags = `${pr ? ` --pr ${pr}` : ""} --since ${run}${hasProof ? " --run-checks" : ""}`;
  return [
    ...post,
    ["After a fix", `tribunal review${flags}`],
    ["If one is intended", `tribunal dismiss ${run} ID --because "…"`],
  ];
}

function scopeOf({ change, since }: ReviewVerdict): string {
  const whole = `${change.description}: ${count(change.files.length, "file")}.`;
  if (!since || since.why) return `Reviewed ${whole}`;
  const { run, reviewed, files = [] } = since;
  return reviewed === "nothing"
    ? `No seat was called, as run ${run} read the same change. It is ${whole}`
    : `Reviewed what changed in ${count(files.length, "file")} since run ${run}. The whole is ${whole}`;
}

function lensBlocks({ change, summaries }: ReviewVerdict): Block[] {
  const saidOf = (lens: string) =>
    summaries.map(({ seat, lenses }) => {
      const said = lenses?.find((one) => one.lens === lens);
      return said ? quote(said.checked, seat) : text(`${seat} did not say what it checked.`);
    });
  return (change.lenses ?? []).flatMap((lens) => under(lens, saidOf(lens)));
}

function headlineOf({ outcome, claims }: ReviewVerdict): Pick<Account, "headline" | "tone"> {
  switch (outcome) {
    case "ship":
      return { headline: "Nothing blocks this change.", tone: "good" };
    case "dont":
      return { headline: refusalOf(claims), tone: "bad" };
    case "decide-after-check":
      return { headline: "Decide after a check.", tone: "caution" };
    default:
      return { headline: "Your call.", tone: "caution" };
  }
}

function refusalOf(findings: readonly Finding[]): string {
  const blocking = findings.filter((f) => f.decisive && f.standing === "confirmed");
  const proved = blocking.filter(({ proof }) => proof && showsDefect(proof));
  if (proved.length === 0) return `Don't merge: ${count(blocking.length, "serious defect")}.`;

  const areRegressions = blocking.every(({ proof }) => proof?.result === "introduced");
  const found = count(blocking.length, areRegressions ? "regression" : "serious defect");
  const some = proved.length < blocking.length ? `${proved.length} ` : "";
  return `Don't merge: ${found}, ${some}proved by running ${proved.length === 1 ? "it" : "them"}.`;
}
