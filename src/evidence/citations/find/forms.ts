/*
 * How models spell a citation. Every repetition here is bounded, or cannot start twice in one
 * run of characters, so that finding takes linear time on any text.
 */

import { fragment, pattern } from "../pattern.ts";

const anywhere = pattern("gi");
const rightHere = pattern("iy");

const DASH = "[-‐‑‒–—−]";
/** Backticks, emphasis or quotation marks that open or close. */
const MARKS = "[`*_\"'”’]{0,4}";
const NUMBER = fragment`~?L?\d{1,9}(?:[:C]\d{1,9})?(?![\da-z%]|\.\d)`;
const RANGE = fragment`${NUMBER}(?:
  (?:${DASH}|\.\.|\x60${DASH}\x60)${NUMBER}|
  (?: ${DASH} | to | through )${NUMBER}(?! [a-z]+s\b))?`;
/** After a comma and a space, `3 callers` is no line. */
const NEXT = fragment`
  (?:[,/]|, ?:)${RANGE}|
  (?:,? and |, | & )${RANGE}(?!${DASH}\d| (?!(?:and|in|of|is|are|both|all|have)\b)[a-z])`;
const LINES = `(?<lines>${RANGE}(?:${NEXT}){0,50})`;
const LINE_WORD = fragment`
  (?:lines?|line\(s\)|ln\.?|zeilen?|lignes?|l[ií]neas?|linhas?|rig(?:a|he)|строк[аеи]х?)${MARKS}:?${MARKS} ~?${MARKS}`;

/** What follows a file's name to make it a citation. */
export const AFTER_FILE = [
  // total.py:12-20   `total.py`:12, 40   total.py:12:5   `total.py:12`-`20`
  rightHere`${MARKS}[:：]${LINES}`,
  // total.py#L12-L20   total.py#L12C5
  rightHere`#(?=L)${LINES}`,
  // total.py (lines 12-20)   total.py, line 12   total.py around line ~12
  rightHere`${MARKS}(?:[,:]| ${DASH})?${MARKS} \(?(?:(?:at|on|around|near) )?~?
    ${LINE_WORD}${LINES}`,
  // total.py (L12)   total.py L12-L20
  rightHere`${MARKS}[,:]? \(?(?=~?L\d)${LINES}`,
  // total.ts(12,5), as the TypeScript and C# compilers print it
  rightHere`\((?<lines>\d{1,9}),\d{1,9}\)`,
];

/** Lines whose file is named elsewhere. */
export const WITHOUT_FILE = [
  // the guard on line 12   (~lines 12-20)   **Lines**: 12, 40
  anywhere`(?<![\w-]|(?:\d|command|per|of|total|added|changed|removed) )
    ${LINE_WORD}${LINES}(?! (?:lines|times|characters|chars|columns)\b)`,
  // `total.py:12` and `:44`
  anywhere`(?<=^|[\s(]|[\s(]\x60):(?<!port \x60?:|on \x60?:(?=\d{4}))${LINES}`,
  // `add_tax` (~L12), but not the L2 cache
  pattern("g")`(?<=^|[\s(\x60])(?=~L\d|L\d\d|L\d${DASH}L\d+\b(?! cache)|(?<=\()L\d\))${LINES}`,
];

/** Stands between lines and the file that they belong to: lines 12-20 of `total.py`. */
export const BEFORE_FILE = pattern("i")`^${MARKS} (?:in|of|from) (?:the )?(?:file )?${MARKS}$`;

/** A table's cell that holds lines and nothing else. */
export const CELL = pattern("i")`^${MARKS}(?!\d{1,3}(?:,\d{3})+\b)${LINES}${MARKS}$`;

/** Cursor opens a code fence with `12:20:src/total.py`. */
export const CURSOR_FENCE = /^(?<first>\d+):(?<last>\d+):(?<path>.+)$/;

export const LINK = anywhere`
  \[(?<label>(?:[^[\]]|\[[^[\]]{0,60}\]){0,300})\]
  \((?<target>(?:[^()]|\([^()]{0,60}\)){1,600})\)`;

/** The end of a link's target. */
export const TARGET_LINES = pattern("i")`(?:#(?=L)|:)${LINES}$`;

/** Windsurf counts lines from 0, and writes `0:0-0:0` for a whole file. */
export const WINDSURF_TARGET =
  /^cci:\d+:\/\/(?<path>.+):(?<first>\d+):\d+-(?<last>\d+):(?<column>\d+)$/;

/** Markup of one product, and the attributes that hold its path, first line and last line. */
export const TAGS = [
  // Codex cloud, exported
  {
    opening: ":codex-file-citation[codex-file-citation]{",
    fields: ["path", "line_range_start", "line_range_end"],
  },
  // Codex app
  { opening: "::code-comment{", fields: ["file", "start", "end"] },
  // Devin
  { opening: "<ref_snippet ", fields: ["file", "lines"] },
];

export const ATTRIBUTE =
  /\s*(?<name>\w+)=(?:"(?<quoted>[^"\\]*(?:\\.[^"\\]*){0,500})"|(?<bare>[^\s"}>]+))/y;

/** Codex cloud: 【F:src/total.py†L12-L20】 */
export const CODEX_BRACKETS = anywhere`【F:(?<path>[^†【】]{1,600})†${LINES}】`;
