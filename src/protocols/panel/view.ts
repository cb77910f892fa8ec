import type { Status } from "../../ledger/claim.ts";
import { aside, quote, section, text, under } from "../../report/blocks.ts";
import { gistOf } from "../../report/gist.ts";
import { statusTones } from "../../report/status-tones.ts";
import type { Account, Block, Section } from "../../report/view.ts";
import { checkFiles, claimBlock } from "../examination/claim-view.ts";
import { unrunScripts } from "../examination/wager-view.ts";
import type { Answer, PanelVerdict } from "./verdict.ts";

/** All that concerns one question. */
type Heard = Answer & Pick<PanelVerdict, "claims" | "stances">;

export function panelAccount(verdict: PanelVerdict): Account {
  const { run, questions, claims } = verdict;
  const decisive = claims.filter((claim) => claim.decisive);
  const account = questions ? severalAccount(verdict, questions) : singleAccount(verdict);
  return {
    title: "Panel",
    basis: verdict.reason,
    ...account,
    warnings: unrunScripts(run, decisive),
    lead: [...account.lead, ...ownTieRule(verdict)],
    files: checkFiles(claims),
  };
}

function singleAccount(heard: Heard) {
  return {
    ...headlineOf(heard),
    lead: [...answerOf(heard), positionsOf(heard)],
    digest: digestOf(heard),
    sections: sectionsOf(heard),
  };
}

function severalAccount(verdict: PanelVerdict, questions: NonNullable<PanelVerdict["questions"]>) {
  const parts = questions.map(({ id, question, ...answer }) => {
    const claims = verdict.claims.filter((claim) => claim.id.startsWith(`${id}.`));
    const stances = verdict.stances.filter((stance) => stance.question === id);
    const asked = `${id}: ${question.split("\n\n", 1)[0]?.replaceAll("\n", " ")}`;
    return { id, asked, reason: answer.reason, ...singleAccount({ ...answer, claims, stances }) };
  });
  return {
    headline: parts.map(({ id, headline }) => `${id}: ${headline.replace(/\.?$/, ".")}`).join(" "),
    tone: headlineOf(verdict).tone,
    lead: parts.flatMap(({ asked, headline, reason, lead }) =>
      under(asked, [text(headline), aside(reason), ...lead]),
    ),
    digest: parts.flatMap(({ id, digest }) => under(`What decided ${id}`, digest)),
    sections: parts.flatMap(({ id, sections }) =>
      sections.map(({ title, blocks }) => ({ title: `${id}: ${title}`, blocks })),
    ),
  };
}

/** The decisive claims, those that stand first; then all that still speaks against the answer. */
function digestOf(heard: Heard): Block[] {
  const { claims, position, recommendation } = heard;
  const gists = (some: Heard["claims"]) => some.map((claim) => gistOf(claimBlock(claim, heard)));
  const isContested = ({ status }: Heard["claims"][number]) => status === "surviving-dissent";
  const hasFallen = ({ status }: Heard["claims"][number]) => Number(statusTones[status] === "bad");
  const decisive = claims.filter((claim) => claim.decisive && !isContested(claim));
  const dissenters = lastWords(
    heard,
    (held) => recommendation !== null && held.position !== position,
  );
  return [
    ...gists(decisive.toSorted((a, b) => hasFallen(a) - hasFallen(b))),
    ...under("Dissent", [...gists(claims.filter(isContested)), ...dissenters]),
  ];
}

function sectionsOf(heard: Heard): Section[] {
  const { claims } = heard;
  const having = (...statuses: Status[]) =>
    statuses.flatMap((status) =>
      claims
        .filter((claim) => claim.status === status)
        .toSorted((a, b) => Number(b.decisive) - Number(a.decisive))
        .map((claim) => claimBlock(claim, heard)),
    );

  const resolved = [
    ...under("By a check", having("verified", "refuted")),
    ...under("By cross-examination", having("conceded", "overturned")),
  ];
  const open = having("open");
  const caveat =
    open.length > 0 ? [aside("Not examined, or not settled, and so not endorsed.")] : [];
  return [
    ...section("Independent agreement", having("agreed-r0")),
    ...section("Resolved later", resolved),
    ...section("Surviving dissent", having("surviving-dissent")),
    ...section("Open", [...caveat, ...open]),
    ...section("Dropped: the evidence failed", having("dropped")),
    ...section("In the other seats' words", otherAnswers(heard)),
  ];
}

function headlineOf({ outcome, position }: Answer): Pick<Account, "headline" | "tone"> {
  switch (outcome) {
    case "ship":
      return { headline: "Yes: go ahead.", tone: "good" };
    case "dont":
      return { headline: "No: don't.", tone: "bad" };
    case "decided":
      return position === "yes" || position === "no"
        ? { headline: position === "yes" ? "Yes." : "No.", tone: "neutral" }
        : { headline: `Decided: ${position}`, tone: "good" };
    case "decide-after-check":
      return { headline: "Decide after a check.", tone: "caution" };
    default:
      return { headline: "Your call.", tone: "caution" };
  }
}

const wordsOf = ({ words, position }: Heard["stances"][number]) => words ?? position;

function lastWords(
  { stances }: Heard,
  isShown: (stance: Heard["stances"][number]) => boolean,
): Block[] {
  const latest = [...new Map(stances.map((stance) => [stance.seat, stance])).values()];
  return latest
    .filter(isShown)
    .map((stance) => quote(stance.recommendation, `${stance.seat}, for "${wordsOf(stance)}"`));
}

/** The answer in a seat's own words; without an answer, the fork in every seat's. */
function answerOf(heard: Heard): Block[] {
  const { recommendation } = heard;
  return recommendation
    ? [quote(recommendation.text, recommendation.seat)]
    : lastWords(heard, () => true);
}

function otherAnswers(heard: Heard): Block[] {
  const { recommendation } = heard;
  return recommendation ? lastWords(heard, ({ seat }) => seat !== recommendation.seat) : [];
}

function positionsOf({ stances, claims }: Heard): Block {
  const seats = [...new Set(stances.map(({ seat }) => seat))];
  const rows = seats.map((seat): [string, string] => {
    const held = stances.filter((stance) => stance.seat === seat);
    const path = held
      .filter(({ position }, at) => position !== held[at - 1]?.position)
      .map(wordsOf);
    if (path.length === 1) {
      const wasRefuted = claims.some(
        (c) => c.status === "refuted" && c.decisive && c.seats.includes(seat),
      );
      return [seat, `${path[0]}${wasRefuted ? " (a check refuted its decisive claim)" : ""}`];
    }
    const sawEvidence = claims.some(
      ({ moves, status, seats: authors }) =>
        moves.some((move) => move.seat === seat && move.movedBy === "evidence") ||
        (status === "refuted" && authors.includes(seat)),
    );
    return [
      seat,
      `${path.join(", then ")} (moved by ${sawEvidence ? "checked evidence" : "argument alone"})`,
    ];
  });
  return { kind: "facts", rows };
}

function ownTieRule(verdict: PanelVerdict): Block[] {
  const { brief, questions = [verdict] } = verdict;
  const isOpen = questions.some(({ outcome }) => outcome === "human-call");
  return isOpen && brief.tieRule ? [text(`Your tie rule: ${brief.tieRule}`)] : [];
}
