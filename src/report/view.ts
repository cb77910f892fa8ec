import type { CheckedCitation } from "../ledger/citation.ts";
import type { Claim, Move } from "../ledger/claim.ts";
import type { Findings } from "./placed-findings.ts";

/**
 * One account of a run, which every format renders. All its strings are plain text that may come
 * from a seat, a file or the user; a renderer must keep them text. `Backticks` mark code.
 */
export interface View {
  /** As in "Panel" or "Debate: red-team". */
  title: string;
  question: string;
  /** The answer in a few words. */
  headline: string;
  tone: Tone;
  /** How it was reached. */
  basis: string;
  warnings: string[];
  /** The answer at length, before any section. The short form shows it too. */
  lead: Block[];
  /** What the short form has in place of the sections: what decided, and the dissent. */
  digest?: Block[];
  /** What was looked at, and a count of what was found. */
  scope?: string;
  /** What the reader can type to take the matter on. */
  next?: Step[];
  /** If the claims are defects of the code: those to report, and the change that they are in. */
  findings?: Findings;
  sections: Section[];
  /** The versions of a text that the run improved, oldest first. */
  revisions?: string[];
}

/** A protocol's part of the view. The question, the warnings and the record are added to it. */
export interface Account extends Omit<View, "question" | "warnings"> {
  /** Said after the verdict's own, above a question that may be long. */
  warnings?: string[];
  /** Further files for the run's folder, by name. "report" stands for the Markdown report. */
  files?: Record<string, { text: string } | "report">;
}

export type Step = [why: string, command: string];

export type Tone = "good" | "bad" | "caution" | "neutral";

export interface Section {
  title: string;
  blocks: Block[];
}

export type Block =
  /** With `move`, the text is "who did what: why", and a format may set it apart. */
  | { kind: "text"; text: string; muted?: boolean; move?: Move["move"] }
  /** A paragraph and a list of an answer that was written in Markdown. */
  | { kind: "prose"; spans: Span[] }
  | { kind: "outline"; items: Block[][]; start?: number }
  | { kind: "heading"; text: string }
  /** A seat's own words. */
  | { kind: "quote"; text: string; by?: string }
  | { kind: "list"; items: string[]; ordered?: boolean }
  | { kind: "facts"; rows: [label: string, value: string][] }
  | { kind: "table"; columns: string[]; rows: string[][] }
  | { kind: "code"; text: string; language?: string }
  /** Real lines of a file, or why a citation has none. */
  | { kind: "citation"; citation: CheckedCitation }
  | { kind: "timeline"; entries: { when: string; blocks: Block[] }[] }
  | ClaimBlock;

export interface Span {
  text: string;
  stress?: "strong" | "em";
}

export interface ClaimBlock {
  kind: "claim";
  id: string;
  status: Claim["status"];
  /** Where the status does not give it: that a finding stands is bad news. */
  tone?: Tone | "muted";
  /** As in its severity and its place. */
  heading?: string[];
  text: string;
  /** How it is known and what speaks against it, in sentences that no form leaves out. */
  notes?: string[];
  command?: string;
  /** What else is known of it, as short phrases. */
  byline: string[];
  /** Its evidence and its history. */
  blocks: Block[];
  /** The other claims that `blocks` show, and the seats that made it or said the same. */
  group?: { ids: string[]; seats: string[] };
}
