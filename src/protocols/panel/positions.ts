import { z } from "zod";
import type { Brief } from "../../brief/brief.ts";
import { Words } from "../../hearing/answer-schema.ts";
import type { Hearing } from "../../hearing/hearing.ts";
import { packet } from "../../hearing/relay.ts";
import { hasFailed, weighEvidence } from "../../ledger/citation.ts";
import {
  assignAliases,
  type Draft,
  emptyLedger,
  enterClaims,
  type Ledger,
} from "../../ledger/ledger.ts";
import { nameOfPosition, spellingOf, takeStance, UNDECIDED } from "../../ledger/positions.ts";
import { listClaims } from "../../ledger/status.ts";
import { ClaimAnswer } from "../examination/answers.ts";
import { withCheckedCitations } from "../examination/check-citations.ts";
import { NO_DECISIVE_CLAIM, positionTask } from "./prompts.ts";

interface Statement {
  seat: string;
  position: string;
  recommendation: string;
  drafts: Draft[];
}

/** A position and a recommendation. With options, the set of positions is closed. */
export function stanceFields({ options }: Brief) {
  const allowed = [...new Set([...options, UNDECIDED])];
  const asSpelled = (given: unknown) =>
    allowed.find((option) => spellingOf(option) === spellingOf(String(given))) ?? given;
  const position = options.length > 0 ? z.preprocess(asSpelled, z.enum(allowed)) : Words;
  return { position, recommendation: Words };
}

export async function checkClaims(
  hearing: Hearing,
  claims: readonly ClaimAnswer[],
  position: string,
): Promise<Draft[]> {
  return (await withCheckedCitations(hearing, claims)).map((claim) => ({ ...claim, position }));
}

/** Round 0: every seat gets the same bytes. One left with no decisive claim is asked once more. */
export async function takePositions(hearing: Hearing, brief: Brief, cap: number): Promise<Ledger> {
  const task = positionTask(brief.options, cap);
  const schema = z.object({ ...stanceFields(brief), claims: z.array(ClaimAnswer) });
  const hear = async (
    asked: { seat: string; task: string; label?: string; material?: string }[],
  ) => {
    const answers = await hearing.askAll(asked.map((q) => ({ ...q, step: "position", schema })));
    const statements: Statement[] = [];
    for (const [index, { claims, ...stance }] of answers.entries()) {
      const drafts = await checkClaims(hearing, claims, stance.position);
      statements.push({ seat: asked[index]?.seat ?? "", ...stance, drafts });
    }
    return statements;
  };

  const first = await hear(hearing.seats.map(({ name }) => ({ seat: name, task })));
  const second = await hear(
    first.filter(lacksDecisiveClaim).map(({ seat, drafts }) => {
      const message = `${seat} was left with no decisive claim, and was asked once more.`;
      hearing.deviate({ kind: "asked-again", seat, message });
      const material = packet("Your quotes that failed", failedQuotes(drafts));
      return { seat, label: "position-again", task: `${task}\n\n${NO_DECISIVE_CLAIM}`, material };
    }),
  );

  const ledger = first
    .map((earlier) =>
      combine(
        earlier,
        second.find(({ seat }) => seat === earlier.seat),
      ),
    )
    .reduce((entered, next) => enterStatement(entered, next, cap), emptyLedger(hearing.seats));
  hearing.show(listClaims(ledger));
  return assignAliases(ledger, (ids) => hearing.shuffle("aliases/0", ids));
}

const isSound = ({ citations }: Draft) => weighEvidence(citations) !== "failed";

function lacksDecisiveClaim({ position, drafts }: Statement): boolean {
  return spellingOf(position) !== UNDECIDED && !drafts.some((d) => d.decisive && isSound(d));
}

function failedQuotes(drafts: readonly Draft[]) {
  return drafts
    .flatMap(({ citations }) => citations.filter(hasFailed))
    .map(({ path, lines, quote, status, note }) => ({ path, lines, quote, status, note }));
}

/** A second answer adds to the first. Only a claim that it repeats is not entered twice. */
function combine(earlier: Statement, later: Statement | undefined): Statement {
  if (!later) return earlier;
  const isRepeated = (old: Draft) =>
    later.drafts.some((draft) => draft.claim === old.claim && isSound(draft) === isSound(old));
  return { ...later, drafts: [...later.drafts, ...earlier.drafts.filter((d) => !isRepeated(d))] };
}

function enterStatement(ledger: Ledger, { drafts, ...stance }: Statement, cap: number): Ledger {
  const next = takeStance(ledger, { ...stance, round: 0 });
  const named = drafts.map((draft) => ({
    ...draft,
    position: nameOfPosition(next, draft.position ?? stance.position),
  }));
  return enterClaims(next, { seat: stance.seat, round: 0, cap }, named);
}
