import { z } from "zod";
import { MASKS } from "../../evidence/secrets/mask.ts";
import { EXTRAS } from "../../evidence/snapshot/alias.ts";
import { Citations } from "../../hearing/answer-schema.ts";
import type { Hearing } from "../../hearing/hearing.ts";
import { joinPackets, packet } from "../../hearing/relay.ts";
import { reworded } from "../../hearing/reword.ts";
import { AMENDMENTS_FILE, type Amendment, type Reply } from "../../ledger/amendment.ts";
import { type CheckedCitation, hasFailed, hasPassed } from "../../ledger/citation.ts";
import type { ExaminedClaim, Move } from "../../ledger/claim.ts";
import {
  assignAliases,
  citationsOf,
  type Entry,
  isInPlay,
  type Ledger,
} from "../../ledger/ledger.ts";
import { keepResults, reopenDisputes } from "../../ledger/reopen.ts";
import { TribunalError } from "../../system/error.ts";
import type { Reopening } from "../protocol.ts";
import type { MovesAnswer } from "./answers.ts";
import { examine } from "./cross-examine.ts";

export const AMENDMENT = `\
This hearing had ended. The user has since added the numbered amendments below, and the last one is
new. The brief is as it was. Below is also how each claim fared: its status, the attacks on it, and
what any check printed. This is the only round that the amendment buys.

An amendment is material, like the brief. Take the user's word for what only they can know, such as
their goals, their plans and how the system is used. Check against the files what they say of the
code. A wish or an opinion is no evidence: change your mind for a fact, never to please. If the
amendment changes nothing, say so. What a script has shown stays shown, whatever anyone says of it.
Whenever you rely on an amendment, cite it: they are all in ${EXTRAS}/${AMENDMENTS_FILE}.

In \`reply\`, answer the new amendment in a few plain sentences: what it changes and why, or what it
asks. Put the lines that back your reply in the outer \`citations\`.

Answer each claim that has \`mustAnswer\`. For the others state only what changed: leave one out of
\`responses\` and \`revisions\`, and your earlier move on it holds. So if you no longer stand by an
attack of yours, concede; if a claim of yours no longer holds, withdraw it.`;

const replyFields = { reply: z.string().default(""), citations: Citations };

type Replying = z.infer<z.ZodObject<typeof replyFields>>;

interface AmendmentRound<Shape extends z.ZodRawShape> {
  task: string;
  background?: string;
  ofChange?: boolean;
  /** The protocol's own fields of an answer. */
  fields: Shape;
}

/** The hearing in which every question carries the amendments, in the same bytes. */
export function withAmendments(hearing: Hearing, { amendments, earlier }: Reopening<Examined>) {
  const items = amendments.map(({ number, text, claim, files }) => ({
    amendment: number,
    text,
    about: earlier.claims.find(({ id }) => id === claim)?.claim,
    files: files.length > 0 ? files : undefined,
  }));
  return reworded(hearing, (question) => ({
    ...question,
    background: joinPackets(packet("The user's amendments", items), question.background ?? ""),
  }));
}

export interface Examined {
  claims: readonly ExaminedClaim[];
}

/** Seats never saw a claim that had no evidence left, so they cannot be asked about it. */
export function refuseUnseen({ claims }: Examined, about: string | undefined): void {
  const claim = claims.find(({ id }) => id === about);
  if (!claim) return;
  const why =
    claim.status === "dropped"
      ? "its quotes are not in the code"
      : claim.flags.includes("past-cap")
        ? "it was made past the limit on claims"
        : claim.statements[0]?.secondLook?.move === "withdraw" && "it was withdrawn at once";
  if (!why) return;
  const problem = `${claim.id} cannot be put to the seats: ${why}.`;
  throw new TribunalError("usage", problem, "Leave out --claim, and say it in the text.");
}

/** The one round that an amendment buys. Every seat is asked. */
export async function hearAmendment<Shape extends z.ZodRawShape>(
  hearing: Hearing,
  stored: Ledger,
  { amendments, latest }: Reopening<unknown>,
  { fields, ...wording }: AmendmentRound<Shape>,
) {
  type Answer = MovesAnswer & Replying & z.infer<z.ZodObject<Shape>>;
  const { round, claim: about } = latest;
  const reopened = reopenDisputes(await flagStale(hearing, stored, amendments), about);
  const before = assignAliases(reopened, (ids) => hearing.shuffle("aliases/reopened", ids));
  const { ledger: after, answers } = await examine(hearing, before, {
    ...wording,
    round,
    step: "amendment",
    reopened: true,
    schema: (moves) => moves.extend({ ...replyFields, ...fields }) as unknown as z.ZodType<Answer>,
  });

  const replies: Reply[] = [];
  for (const [seat, { reply, citations }] of answers) {
    replies.push({ seat, text: reply.trim(), citations: await hearing.verify(citations) });
  }
  const { ledger, overruled } = keepResults(before, withTrueCauses(after, round), round);
  const warnings = overruled.map(
    ({ seat, move, id, reason }) =>
      `A script showed ${id}, and no amendment undoes that. ${seat} would ${move} it: ${reason}`,
  );
  return { ledger, answers, replies: replies.filter(({ text }) => text), warnings };
}

const isOfProject = (citation: CheckedCitation) =>
  hasPassed(citation) && !citation.removed && !citation.path.startsWith(`${EXTRAS}/`);

/** A seat that gives way now had seen the old evidence before, so only a new quote moved it. */
function withTrueCauses(ledger: Ledger, round: number): Ledger {
  const mend = (move: Move): Move =>
    move.round === round && move.movedBy && !move.citations.some(isOfProject)
      ? { ...move, movedBy: "argument" }
      : move;
  return { ...ledger, entries: ledger.entries.map((e) => ({ ...e, moves: e.moves.map(mend) })) };
}

/** Each run has masks of its own, so the longest part between them stands for a quote. */
const withoutMasks = (quote: string) =>
  quote.split(MASKS).reduce((longest, part) => (part.length > longest.length ? part : longest));

/** Seats read the project as it is today, in which a claim's lines may be gone. */
async function flagStale(hearing: Hearing, ledger: Ledger, amendments: readonly Amendment[]) {
  const entries: Entry[] = [];
  for (const entry of ledger.entries) {
    const renewed = entry.moves.findLast(
      ({ move, round, citations }) =>
        (move === "keep" || move === "concede") &&
        amendments.some((amendment) => amendment.round === round) &&
        citations.some(isOfProject),
    );
    const cited = renewed?.citations ?? citationsOf(entry);
    const quotes = isInPlay(entry) ? cited.filter(isOfProject) : [];
    const today = await hearing.verify(
      quotes.map(({ path, lines, quote }) => ({ path, lines, quote: withoutMasks(quote) })),
    );
    const flags = entry.flags.filter((flag) => flag !== "stale");
    entries.push({ ...entry, flags: today.some(hasFailed) ? [...flags, "stale"] : flags });
  }
  return { ...ledger, entries };
}
