// What a review holds, read from the English words that reviewers commonly use.

import { z } from "zod";

export const Opinion = z.enum(["approves", "objects"]);
export type Opinion = z.infer<typeof Opinion>;

const anyOf = (...forms: string[]) => new RegExp(String.raw`\b(?:${forms.join("|")})\b`, "gi");

const NOT = String.raw`(?:not|never|cannot|\w{2,6}n['’]t)`;

/** These state a verdict wherever they stand. */
const OBJECTIONS = [
  "request(?:s|ing|ed)?[ _-]changes",
  "changes[ _-](?:are )?(?:requested|required)",
  "needs[ _-](?:more )?(?:work|changes|revision)",
  `${NOT} (?:be )?(?:merged?|ship(?:ped)?|approved?|lgtm|(?:ready|safe|ok|good) to (?:merge|ship|go))`,
  "no-go",
  "(?:i|we)(?: would| recommend)? (?:reject|block)(?:ing)?",
  "(?:should|must) be (?:rejected|blocked|fixed before)",
  "^(?:reject(?:ed)?|blocked|nack)(?= *(?:[.!:,]|$))",
];
const APPROVALS = [
  "lgtm",
  "ship it",
  "(?:ready|safe|ok|good) to (?:merge|ship|go)",
  "(?:i|we)(?: would| recommend)? (?:approv|merg)(?:e|ing|al)",
  "(?:should|can) be (?:approved|merged|shipped)",
  "^(?:approved?|looks good)",
];

/** These do so only after a label such as "Verdict". */
const SHORT_OBJECTIONS = [
  "reject(?:ed)?|revise|fail(?:ed)?|unsafe|incorrect|dont",
  "(?<!no |non-|not )block(?:ed|ing|ers?)?",
  `${NOT} (?:ready|safe|correct|acceptable|pass)`,
  "^no(?= *(?:[.!,:—-]|$))",
];
const SHORT_APPROVALS = ["approved?|accept(?:ed)?|pass(?:ed)?|merge|ship|yes|ok|safe|correct|^go"];

const LABELLED =
  /^\W{0,12}(?:(?:final|overall|my|review) )?(?:verdict|review|decision|recommendation|conclusion|result|status|overall)\b(?:[*_" ]{0,4}[:—–-]|[*_ ]{0,4}\n)\W{0,20}(.{1,200})/gim;

const withoutCode = (text: string) =>
  text.replace(/^[ \t]*(```|~~~)[\s\S]*?^[ \t]*\1|`[^`\n]*`/gm, " ");

/** Reads words by the first verdict in them: "approve, nothing blocks" approves. */
function readerOf(objections: string[], approvals: string[]) {
  const [objection, approval] = [anyOf(...objections), anyOf(...approvals)];
  return (words: string): Opinion[] => {
    const [against, inFavour] = [words.search(objection), words.search(approval)];
    if (against >= 0 && (inFavour < 0 || against <= inFavour)) return ["objects"];
    return inFavour >= 0 ? ["approves"] : [];
  };
}

const readSentence = readerOf(OBJECTIONS, APPROVALS);
const readLabelled = readerOf(
  [...OBJECTIONS, ...SHORT_OBJECTIONS],
  [...APPROVALS, ...SHORT_APPROVALS],
);

/** The verdict that a review states, if it states one. */
export function statedStance(review: string): Opinion | undefined {
  const prose = withoutCode(review.replace(/`(\w[\w ]{1,20})`/g, "$1"));
  const labelled = [...prose.matchAll(LABELLED)].flatMap(([, words = ""]) => readLabelled(words));
  const unlabelled = prose
    .split(/\n|(?<=[.!]) /)
    .flatMap((sentence) => readSentence(sentence.replace(/^\W+|[*_]{1,3}$/g, "")));
  return labelled.at(-1) ?? (unlabelled.includes("objects") ? "objects" : unlabelled[0]);
}

const GOOD =
  "correct(?:ly)?|safe(?:ly)?|secure|sound|fine|ok(?:ay)?|good|properly|harmless|intentional|as (?:intended|expected|designed)";
const BAD =
  "bugs?|buggy|defects?|flaw(?:s|ed)?|issues?|problems?|concerns?|blockers?|wrong(?:ly)?|incorrect(?:ly)?|unsafe|insecure|broken|breaks|vulnerab\\w+|exploitable|injection|leaks?|race|crash(?:es)?|regressions?|off-by-one|missing|fails|must|should";

const DENIED_GOOD = anyOf(`${NOT} (?:\\w+ ){0,2}(?:${GOOD})`);
const DENIED_BAD = anyOf(
  `(?:no|${NOT}|nothing|without) (?:\\w+ ){0,2}(?:${BAD})`,
  "false positive",
);

/** Whether a passage calls what it cites sound or faulty. Nothing, if its words do not tell. */
export function stanceOfPassage(passage: string): Opinion | undefined {
  const prose = withoutCode(passage);
  const rest = prose.replace(DENIED_BAD, " ");
  if (rest.search(DENIED_GOOD) >= 0 || rest.search(anyOf(BAD)) >= 0) return "objects";
  return rest !== prose || rest.search(anyOf(GOOD)) >= 0 ? "approves" : undefined;
}
