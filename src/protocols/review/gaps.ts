import { unreviewed } from "../../evidence/change/change.ts";
import { namesDependencies } from "../../evidence/change/file-kinds.ts";
import { EXTRAS } from "../../evidence/snapshot/alias.ts";
import { areIndependent } from "../../ledger/positions.ts";
import { listOf } from "../../report/phrases.ts";
import type { Heard } from "./adjudicate.ts";
import { readersOf } from "./findings.ts";
import type { Coverage } from "./verdict.ts";

function nonReadersOf(heard: Heard): string[] {
  const readers = readersOf(heard, heard);
  return heard.ledger.seats.map(({ name }) => name).filter((seat) => !readers.includes(seat));
}

const isDiff = (path: string) => path.startsWith(`${EXTRAS}/`) && path.endsWith(".diff");

function readingOf(heard: Heard) {
  const silent = nonReadersOf(heard);
  const readers = heard.ledger.seats.filter(({ name }) => !silent.includes(name));
  const cut = heard.summaries.filter(({ unseen }) => unseen?.some(isDiff)).map(({ seat }) => seat);
  return { silent, readers, cut, sawAll: readers.filter(({ name }) => !cut.includes(name)) };
}

/** Where seats read only what is new, the rest was read no better than by the runs before. */
export function coverageOf(heard: Heard): Coverage {
  const { ledger, since, coverage } = heard;
  if (coverage) return coverage;
  if (since?.reviewed === "nothing") return since.coverage ?? "none";
  const { sawAll } = readingOf(heard);
  if (!areIndependent(ledger, sawAll)) return "none";
  const families = new Set(sawAll.map(({ family }) => family));
  return families.size > 1 ? (since?.coverage ?? "two-families") : "one-family";
}

/** A check that failed is not passed by leaving it out of the next run. */
export function owedChecks({ since, ownChecks }: Heard): string[] {
  const owed = [...new Set(since?.owedChecks)];
  return owed.filter((name) => !ownChecks.some((check) => check.name === name));
}

/** What keeps a change from `ship` whatever was found, each with the next step. */
export function gapsOf(heard: Heard): string[] {
  const { ledger, change, ownChecks } = heard;
  const { silent, readers, cut } = readingOf(heard);
  const isUnread = coverageOf(heard) === "none";
  const unread = unreviewed(change.files);
  const named = unread.slice(0, 3).map(({ path, why }) => `${path} (${why})`);
  if (unread.length > named.length) named.push(`${unread.length - named.length} more`);
  return [
    isUnread &&
      !areIndependent(ledger, readers) &&
      `${listOf(silent)} gave no quote of the change that passed, and may not have read it. ` +
        "Try the seats with `tribunal doctor`, and review again.",
    isUnread &&
      cut.length > 0 &&
      `The diff is too long for a chat window, so ${listOf(cut)} saw only its start. ` +
        "Review it in parts, with `--path`.",
    unread.length > 0 &&
      `No seat saw the change to ${listOf(named)}. ` +
        "Read that yourself, and then leave it out with `--exclude PATH`.",
    ...ownChecks.map(
      ({ name, passed, result }) =>
        !passed && `Your check "${name}" failed (${result}). Make it pass, and review again.`,
    ),
    change.checkedOut === false &&
      "Your checks ran on the files on disk, which are not those that were reviewed. " +
        "Check out or apply the change, stash other edits, and review again.",
    ...owedChecks(heard).map(
      (name) =>
        `Your check "${name}" failed in an earlier run, and has not run since. ` +
        "Give it again with `--check`.",
    ),
    ...(heard.gaps ?? []),
  ].filter((gap) => gap !== false);
}

export function caveatsOf(heard: Heard): string[] {
  const manifests = heard.change.files.map(({ path }) => path).filter(namesDependencies);
  const caveats = nonReadersOf(heard).map(
    (seat) => `${seat} showed no evidence: it gave no quote of the change that passed.`,
  );
  for (const { seat, unseen = [] } of heard.summaries) {
    const named = unseen.slice(0, 3);
    if (unseen.length > named.length) named.push(`${unseen.length - named.length} more`);
    if (named.length > 0) caveats.push(`${seat}'s prompt had no room for all of ${listOf(named)}.`);
  }
  if (manifests.length > 0 && heard.ledger.wagers.some(({ run }) => run?.base)) {
    const edits = `The change edits ${listOf(manifests.slice(0, 3))}`;
    caveats.push(`${edits}, but scripts ran on the base with today's installed dependencies.`);
  }
  if (heard.since?.coverage === "one-family") {
    caveats.push("In an earlier run, one family alone read the change.");
  }
  return caveats;
}
