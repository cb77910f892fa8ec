import { fragment, pattern } from "../../evidence/citations/pattern.ts";

/** `cut` ran into the end of the text. `broken` holds something that is not near enough to JSON. */
export interface Extent {
  state: "whole" | "cut" | "broken";
  end: number;
}

const here = pattern("y");

const SPACE = here`[\s\u200b]*`;
const COMMENT = here`\/\/.*|\/\*[^]{0,500}?\*\/`;
const NAME = fragment`
  (?:"(?:[^"\\\n]|\\.){0,1000}"|[“”„][^“”\n]{0,100}[“”]|'[^'\n]{0,100}'|[a-zA-Z_]\w{0,100})`;
const KEY = here`${NAME}(?=\s*:)`;
const SCALAR = here`
  (?:-?(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][+-]?\d+)?|true|false|null|True|False|None)(?=[\s,\]}/])`;
/** What is left of a key or a scalar where the text stops. */
const STUMP = fragment`["“”„']?[\w .+-]{0,100}["“”']?\s*$`;
const AT_STUMP = here`${STUMP}`;

/** A quotation mark ends its string only where the JSON can go on after it. */
const AFTER_STRING = {
  "{": here`
    \s*(?:\}|$)|\s*,[\s\u200b]*(?:${NAME}\s*:|\}|\/[/*]|${STUMP})|
    [ \t]+\/[/*]|[ \t\r]*\n\s*${NAME}\s*:`,
  "[": here`\s*(?:[,:\]]|$)`,
};

/** Each opening mark, and a search for its closing marks that steps over escapes. */
const CURLY = /\\.|[“”]/gs;
const MARKS: Record<string, RegExp> = {
  '"': /\\.|"/gs,
  "'": /\\.|'/gs,
  "“": CURLY,
  "”": CURLY,
  "„": CURLY,
};

/** The object's own fields go on after it, so it was closed too early. */
const GOES_ON = here`"|\s*,\s*"\w+"\s*:`;

export const isString = (token: string) => token.charAt(0) in MARKS;

/** Follows the JSON or near-JSON object at `start` to its end, and reports each token. */
export function scanObject(text: string, start: number, onToken?: (token: string) => void): Extent {
  const open: ("{" | "[")[] = [];
  let previous = "";
  for (let at = start; ; ) {
    at = endOf(SPACE, text, at) ?? at;
    const sign = text.charAt(at);
    const within = open.at(-1) ?? "[";
    // In a list, a comment may stand for items that were left out.
    const comment = sign === "/" && within === "{" && endOf(COMMENT, text, at);
    if (comment) {
      at = comment;
      continue;
    }

    const end = endOfToken(text, at, within, previous);
    if (end === undefined) {
      const isCut = endOf(AT_STUMP, text, at) !== undefined;
      return isCut ? { state: "cut", end: text.length } : { state: "broken", end: at };
    }
    onToken?.(text.slice(at, end));
    if (sign === "{" || sign === "[") open.push(sign);
    if (sign === "}" || sign === "]") open.pop();
    if (open.length === 0) return { state: endOf(GOES_ON, text, end) ? "broken" : "whole", end };
    previous = "{[,:".includes(sign) ? sign : "word";
    at = end;
  }
}

/** Commas may be missing or trailing. Nothing else may be: no value, no colon and no bracket. */
function endOfToken(text: string, at: number, within: "{" | "[", previous: string) {
  const sign = text.charAt(at);
  if (sign === "," || (sign === ":" && within === "{")) {
    return previous === "word" ? at + 1 : undefined;
  }
  if (sign === (within === "{" ? "}" : "]")) return previous === ":" ? undefined : at + 1;
  if (within === "{" && previous !== ":") return endOf(KEY, text, at);
  if (sign === "{" || sign === "[") return at + 1;

  const marks = MARKS[sign];
  if (!marks) return endOf(SCALAR, text, at);
  marks.lastIndex = at + 1;
  for (let mark = marks.exec(text); mark; mark = marks.exec(text)) {
    const after = mark.index + 1;
    if (mark[0].length === 1 && endOf(AFTER_STRING[within], text, after)) return after;
  }
  return text.length;
}

function endOf(form: RegExp, text: string, at: number): number | undefined {
  form.lastIndex = at;
  return form.test(text) ? form.lastIndex : undefined;
}
