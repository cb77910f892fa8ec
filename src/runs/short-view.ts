import type { Verdict } from "../protocols/catalog.ts";
import { aside } from "../report/blocks.ts";
import { clipped } from "../report/comment-text.ts";
import { gistOf } from "../report/gist.ts";
import { oneLine } from "../report/inert.ts";
import { listOf } from "../report/phrases.ts";
import { spendingText, subjectOf } from "../report/record.ts";
import type { Block, View } from "../report/view.ts";
import { viewOf } from "./view-of.ts";

/**
 * A verdict for one screen. Evidence and history are left to `tribunal show`, but nothing that
 * weakens the verdict is: every warning, note and deviation stays.
 */
export async function shortView(verdict: Verdict): Promise<View> {
  const { digest = [], next = [], scope, ...view } = await viewOf(verdict);
  const { run, record, deviations } = verdict;
  const mishaps = [...new Set([...record.notes, ...deviations.map(({ message }) => message)])];
  const seats = listOf(record.seats.map(({ name }) => name));
  const facts = [subjectOf(record), seats, spendingText(verdict)].filter(Boolean);
  return {
    ...view,
    question: clipped(oneLine(view.question), 200),
    lead: [
      ...[...view.lead, ...digest].map(closed),
      ...(mishaps.length > 0 ? [{ kind: "list", items: mishaps } satisfies Block] : []),
      aside([scope, facts.join(" · ")].filter(Boolean).join("\n")),
    ],
    sections: [],
    next: [["Read it all (--open for a browser)", `tribunal show ${run}`], ...next],
  };
}

const closed = (block: Block) => (block.kind === "claim" ? gistOf(block) : block);
