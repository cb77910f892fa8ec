import type { Brief } from "../brief/brief.ts";
import { withoutEmphasis } from "../brief/prose.ts";
import { type AddendumOf, addendaOf } from "../hearing/addenda.ts";
import type { AnyVerdict } from "../hearing/verdict.ts";
import { hasPassed } from "../ledger/citation.ts";
import type { Claim } from "../ledger/claim.ts";
import type { Proof } from "../ledger/proof.ts";
import { addendumText } from "./addenda.ts";
import { amendmentLabel } from "./amended.ts";
import { text, under } from "./blocks.ts";
import { bracketedPlaces } from "./citation-text.ts";
import { oneLine } from "./inert.ts";
import { renderMarkdownPage } from "./markdown.ts";
import { listOf } from "./phrases.ts";
import { proofText } from "./proof-text.ts";
import type { Block, View } from "./view.ts";

/** `fate` says why a defect no longer counts, in place of its evidence. */
type Reason = Claim & { falsifier?: string; proof?: Proof; fate?: string };

/** One way that a decision could go. */
export interface Alternative {
  name: string;
  /** Other words by which a user may choose it, such as a letter. */
  aliases?: readonly string[];
  /** Whether the verdict chose it. */
  isChosen: boolean;
  /** The claims that speak for it. */
  reasons: readonly Reason[];
  /** What those who hold it say, each as "who: what". */
  said?: readonly string[];
  /** What would show it wrong, beside the falsifiers of its reasons. */
  wrongIf?: readonly string[];
}

const bare = (words: string) =>
  oneLine(words)
    .toLowerCase()
    .replace(/[.!'’]/g, "");

/** The one alternative that a user's words name. */
export function alternativeMeant(all: readonly Alternative[], choice: string) {
  const named = all.filter(({ name, aliases = [] }) =>
    [name, ...aliases].some((words) => bare(words) === bare(choice)),
  );
  return named.length === 1 ? named[0] : undefined;
}

/** A decision record in the MADR layout. It names no folder of the machine, and no cost. */
export function renderAdr(verdict: AnyVerdict, view: View, weighed: readonly Alternative[]) {
  const decision = addendaOf(verdict.addenda ?? [], "decision").at(-1);
  const named = decision && alternativeMeant(weighed, decision.choice);
  const own = decision && !named && { name: decision.choice, isChosen: false, reasons: [] };
  const all: Alternative[] = own ? [...weighed, own] : [...weighed];
  const chosen = decision ? [named || own || []].flat() : all.filter(({ isChosen }) => isChosen);
  const others = all.filter((one) => !chosen.includes(one));
  const placed = all.flatMap(({ reasons }) => reasons.map(({ id }) => id));
  const unplaced = verdict.claims.filter(({ id }) => !placed.includes(id));
  const reasons = chosen.flatMap((one) => one.reasons).filter(stands);

  const sections: [string, Block[]][] = [
    ["Context and Problem Statement", contextOf(verdict)],
    ["Decision Drivers", list(driversOf(verdict.brief))],
    [
      "Considered Options",
      list(
        all.map(({ name }) => name),
        "The run compared no named options.",
      ),
    ],
    [
      "Decision Outcome",
      [
        ...outcomeOf(view, chosen, decision),
        ...under("Evidence", evidenceOf(reasons, unplaced.filter(stands))),
        ...under("Dissent", dissentOf([...reasons, ...unplaced], others)),
        ...under("Confirmation", confirmationOf(chosen, reasons)),
      ],
    ],
    ["More Information", list(provenanceOf(verdict, view))],
  ];
  return [
    frontMatter(verdict, decision),
    renderMarkdownPage(titleOf(verdict.brief), []),
    ...sections
      .filter(([, blocks]) => blocks.length > 0)
      .map(([title, blocks]) => `#${renderMarkdownPage(title, blocks)}`),
  ].join("\n");
}

function list(items: readonly string[], whenEmpty?: string): Block[] {
  if (items.length > 0) return [{ kind: "list", items: [...new Set(items)] }];
  return whenEmpty ? [text(whenEmpty)] : [];
}

const stands = ({ status }: Claim) => !["dropped", "refuted", "overturned"].includes(status);

type Decision = AddendumOf<"decision"> | undefined;

function frontMatter({ record }: AnyVerdict, decision: Decision): string {
  const seats = record.seats.map(({ name, served }) => oneLine(served[0] ?? name));
  const fields = [
    `status: ${decision ? "accepted" : "proposed"}`,
    `date: ${(decision?.at ?? record.openedAt).slice(0, 10)}`,
    ...(seats.length > 0
      ? [`consulted: ${JSON.stringify(`${listOf(seats)}, through Tribunal`)}`]
      : []),
  ];
  return `---\n${fields.join("\n")}\n---\n`;
}

function titleOf({ title, question }: Brief): string {
  const letters = [...oneLine(withoutEmphasis(title ?? question.split("\n\n", 1)[0] ?? ""))];
  return letters.length > 100 ? `${letters.slice(0, 99).join("").trimEnd()}…` : letters.join("");
}

function contextOf({ brief, amended }: AnyVerdict): Block[] {
  const { question, decision, context, evidence } = brief;
  const said = new Set([question, decision, context, evidence].flatMap((words) => words ?? []));
  return [
    ...[...said].map((words) => text(withoutEmphasis(words))),
    ...(amended?.amendments ?? []).map((one) => text(`${amendmentLabel(one)}: ${one.text}`)),
  ];
}

function driversOf({ constraints, criteria, tieRule }: Brief): string[] {
  return [
    ...constraints.map((constraint) => `Constraint: ${constraint}`),
    ...criteria.map(({ name, weight, description }) =>
      [weight === undefined ? name : `${name} (weight ${weight})`, description ?? []]
        .flat()
        .join(": "),
    ),
    ...(tieRule ? [`Tie rule: ${tieRule}`] : []),
  ];
}

function outcomeOf(view: View, chosen: readonly Alternative[], decision: Decision): Block[] {
  const names = listOf(chosen.map(({ name }) => `"${name}"`));
  const verdict = text(`Tribunal's verdict: ${view.headline.replace(/\.?$/, ".")} ${view.basis}`);
  const said = chosen.flatMap((one) => (one.isChosen && one.said?.[0]) || []).map(text);
  if (!decision) {
    const lead = names ? `Proposed option: ${names}.` : "No option is chosen.";
    return [text(`${lead} Nobody has recorded a decision yet.`), verdict, ...said];
  }
  const through = decision.byAgent ? [text("An agent recorded this on the user's word.")] : [];
  const because = decision.because.replace(/^because\s+/i, "");
  return [text(`Chosen option: ${names}, because ${because}`), ...through, verdict, ...said];
}

function reasonText({ id, claim, status, citations, proof, fate }: Reason): string {
  if (fate) return `${id}: ${claim} ${fate}`;
  const shown = proof?.result === "not-run" ? undefined : proof && proofText(proof);
  const worth = shown ?? (status === "verified" ? "A script showed it." : undefined);
  const places = bracketedPlaces(citations) || (worth ? "" : " (not checked)");
  return [`${id}: ${claim}${places}`, worth ?? []].flat().join(" ");
}

function evidenceOf(reasons: readonly Reason[], unplaced: readonly Reason[]): Block[] {
  const checked = unplaced.filter(({ citations }) => citations.some(hasPassed));
  const found = list(checked.map(reasonText));
  if (reasons.length === 0 && found.length > 0) return [text("The run found:"), ...found];
  return [
    ...list(reasons.map(reasonText), "No claim that stands was made for a chosen option."),
    ...(found.length > 0 ? [text("Also found:"), ...found] : []),
  ];
}

/** The attacks that were not taken back, and the case for each option that was passed over. */
function dissentOf(claims: readonly Reason[], others: readonly Alternative[]): Block[] {
  const attacks = claims
    .filter(stands)
    .flatMap(({ id, moves }) =>
      [...new Map(moves.map((move) => [move.seat, move])).values()]
        .filter(({ move }) => move === "attack")
        .map(
          ({ seat, reason, citations }) =>
            `${seat}, against ${id}: ${reason}${bracketedPlaces(citations)}`,
        ),
    );
  const cases = others.flatMap(({ name, reasons, said = [] }) => {
    const points = list([...said, ...reasons.filter(stands).map(reasonText)]);
    return points.length > 0 ? [text(`For "${name}":`), ...points] : [];
  });
  const blocks = [...list(attacks), ...cases];
  return blocks.length > 0 ? blocks : [text("None survived.")];
}

function confirmationOf(chosen: readonly Alternative[], reasons: readonly Reason[]): Block[] {
  const tests = [
    ...chosen.flatMap(({ wrongIf = [] }) => wrongIf),
    ...reasons.flatMap(({ id, falsifier }) => (falsifier?.trim() ? `${id}: ${falsifier}` : [])),
  ];
  return tests.length > 0
    ? [text("What would show it wrong:"), ...list(tests)]
    : [text("No seat named what would show this choice wrong.")];
}

function provenanceOf({ run, parent, record, addenda = [] }: AnyVerdict, view: View): string[] {
  const { branch, commit, base } = record;
  const where = [
    `Tribunal run ${run}`,
    parent && `after run ${parent}`,
    branch && `on branch ${branch}`,
    commit && `at commit ${commit.slice(0, 12)}`,
    base && base !== commit && `from ${base.slice(0, 12)}`,
  ];
  const inForce = addendaOf(addenda, "decision").at(-1);
  return [
    `${where.filter(Boolean).join(", ")}.`,
    ...view.warnings,
    ...addenda.filter((one) => one !== inForce).map(addendumText),
  ];
}
