import { pattern } from "../../evidence/citations/pattern.ts";
import { type Extent, scanObject } from "./scan-object.ts";

export interface Found {
  text: string;
  state: Extent["state"];
  /** It names a field of the answer, so it is a try at one. */
  isTry: boolean;
}

const THOUGHT = "(?:think|thinking|thought|reasoning)>";
const LONE_END_OF_THOUGHT = new RegExp(`^</${THOUGHT}`, "gim");
/** Where an object opens, even at the very end of the text, or a thought opens or closes. */
const LANDMARK = pattern("gi")`
  \{(?=[\s\u200b]*(?:["“”„']|\/[/*]|\w+\s*:|\w*$))|(?<![^\n])<${THOUGHT}|<\/${THOUGHT}`;

/**
 * The outermost objects of a reply that could be its answer, in order. What a model wrote while
 * thinking is left out, and so is JSON that its prose only mentions.
 */
export function findObjects(reply: string, fields: readonly string[]): Found[] {
  const text = afterThought(reply.trim());
  const field = pattern("i")`\b(?:${fields.join("|")})["“”']?\s*:`;
  // In quotation marks, or heading a list as in YAML.
  const laterField = pattern("i")`
    ["“](?:${fields.join("|")})["”]\s*:|\n(?:${fields.join("|")}): *\r?\n *- (?:claim|id):`;
  let found: Found[] = [];
  let rest = 0;
  let isThinking = false;
  let isInBroken = false;

  LANDMARK.lastIndex = 0;
  for (let mark = LANDMARK.exec(text); mark; mark = LANDMARK.exec(text)) {
    if (mark[0] !== "{") {
      isThinking = !mark[0].startsWith("</");
      isInBroken = false;
      found = [];
      continue;
    }
    const { state, end } = scanObject(text, mark.index);
    const object = text.slice(mark.index, end);
    LANDMARK.lastIndex = end;

    // What follows a broken try is the rest of it, until an object starts a line.
    const startsLine = text[mark.index - 1] === "\n";
    if (isInBroken && !startsLine) continue;
    const isTry = field.test(object);
    isInBroken = isTry && state === "broken";
    const endsLine = /^ *(?:\r?\n|$)/.test(text.slice(end, end + 80));
    const standsAlone = /^\{\s*["“”]/.test(object) && (state === "whole" ? endsLine : startsLine);
    if (!isTry && !standsAlone && state !== "cut") continue;
    found.push({ text: object, state, isTry });
    rest = end;
  }
  if (isThinking || /```json$/i.test(text)) return [{ text: "", state: "cut", isTry: true }];

  // A field after the last object belongs to a later try, whose start is past reading.
  const stray = found.at(-1)?.state === "whole" ? text.slice(rest).search(laterField) : -1;
  if (stray < 0) return found;
  return [...found, { text: text.slice(0, rest + stray), state: "broken", isTry: true }];
}

/** A draft may leave a string open, and the scan would then read past the tag. */
function afterThought(reply: string): string {
  let start = 0;
  for (const tag of reply.matchAll(LONE_END_OF_THOUGHT)) start = tag.index;
  return reply.slice(start);
}
