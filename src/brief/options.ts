import { oneLine, tidy } from "./brief.ts";
import { proseLines, withoutEmphasis } from "./prose.ts";

/** `A)`, `(a)`, `[A]`, `A.`, `A:`, `A —`, `Option A -` or `Option 1:`, after any bullet or hashes. */
const LETTERED =
  /^\s*(?:(?:#{1,6}|[-*+•◦]|\d+[.)])\s*)?(?:Option (?<named>[a-z\d])(?:[).:]|\s[-–—])|[([]?(?<letter>[a-z])(?:[).:]|(?<=\[[^x])\]|\s[–—]))\s+(?<words>\S.*)$/is;

const upright = (line: string) =>
  withoutEmphasis(line).replace(/(?<=^|\s)([*_])(?=\(?\w[).:] )([^*_\n]{1,200})\1/, "$2");

export function readLettered(line: string): { letter: string; words: string } | undefined {
  const { named, letter = named, words } = LETTERED.exec(upright(line))?.groups ?? {};
  return letter && words ? { letter, words: oneLine(words) } : undefined;
}

interface LetteredList {
  /** Each with its letter, by which the rest of a brief may speak of it: `A) REST`. */
  options: string[];
  /** The list as it was typed, if it says more than the options' names. */
  details: string;
  /** The text without the list. */
  rest: string;
}

/** The options of a text that holds one list of them, lettered from A. */
export function findLetteredList(text: string): LetteredList | undefined {
  return findInLines(text) ?? findInSentence(text);
}

/** `A.` and `A:` may be words of the sentence, unless the first of them opens a clause. */
const IN_SENTENCE = [
  /(?<=^|\s)\(?([a-z])\)\s+/i,
  /(?<=^|\s)Option ([a-z\d]):\s+/i,
  /(?<=[?:] (?=A)|\s(?!A))([A-Z])[.:]\s+/,
];

/** As in `A) REST or B) gRPC?`. The sentence may be the question, so it stays. */
function findInSentence(text: string): LetteredList | undefined {
  const lines = text.split("\n");
  const [line, another] = proseLines(text)
    .flatMap((at) => IN_SENTENCE.map((marker) => withoutEmphasis(lines[at] ?? "").split(marker)))
    .filter((parts) => parts.length >= 5);
  if (!line || another) return undefined;

  const letters = line.filter((_, at) => at % 2 === 1);
  const texts = line.filter((_, at) => at > 0 && at % 2 === 0).map((words) => words.trim());
  const joints = texts.slice(0, -1);
  // "(a) copy the rows and (b) drop the table" are steps, and small letters mostly are.
  const areSteps = joints.some((words) => /\b(and|then)$|\?$/i.test(words));
  const [lead = ""] = line;
  const isChoice =
    letters[0] !== "a" ||
    /\bwhich\b[^.?]*[?:] $|\boptions: $/i.test(lead) ||
    joints.some((words) => /\b(or|vs\.?)$/i.test(words));
  if (areSteps || !isChoice || LEADS_ELSEWHERE.test(lead)) return undefined;

  const list = texts.map((words, at) => {
    const [sentence = ""] = words.split(/\?|(?<=\w{3})\.\s/);
    return `Option ${letters[at]}: ${sentence.replace(/(?:[,;]| [/|])?(?: or| vs\.?)?$/i, "")}`;
  });
  const found = findInLines(list.join("\n"));
  return found && { options: found.options, details: "", rest: text };
}

/** The words before a list that say it holds something else, as in "The steps are:". */
const LEADS_ELSEWHERE =
  /(?:^|[\n.?!] ?)(?![^\n.?!]*\b(?:which|options?|choose|first)\b)[^\n.?!]{0,60}\b(?:steps|risks|concerns|reasons|facts|goals|assumptions|constraints|requirements|criteria)(?: are)?:\s*$/i;

export function findInLines(text: string): LetteredList | undefined {
  const lines = text.split("\n");
  const starts = proseLines(text).filter((index) => readLettered(lines[index] ?? ""));
  const spans = starts.map((from, at) => ({ from, to: endOf(lines, from, starts[at + 1]) }));
  const items = spans.flatMap(({ from, to }) => {
    const typed = lines.slice(from, to).join("\n");
    const item = readLettered(typed);
    return item ? [{ ...item, name: nameOf(typed, item.words) }] : [];
  });
  const start = items[0]?.letter === "1" ? 1 : 10;
  const isList = items.every(
    ({ letter, name }, at) => Number.parseInt(letter, 36) === start + at && !name.endsWith("?"),
  );
  const lead = withoutEmphasis(lines.slice(0, starts[0]).join("\n").slice(-200));
  if (items.length < 2 || !isList || LEADS_ELSEWHERE.test(lead)) return undefined;

  const areDistinct = new Set(items.map(({ name }) => name.toLowerCase())).size === items.length;
  const [from, last] = [spans[0]?.from, spans.at(-1)];
  // The text under the last one's heading is about that option, once the question has been put.
  const isUnder = lines[last?.from ?? 0]?.startsWith("#") && lead.includes("?");
  const next = lines.findIndex((line, at) => at > (last?.from ?? 0) && line.startsWith("#"));
  const to = isUnder ? (next < 0 ? lines.length : next) : last?.to;
  const list = lines.slice(from, to).join("\n");
  const isWhole = items.every(({ name, words }) => words.replace(/\.$/, "") === name);
  const isBare = isWhole && list.split("\n").filter((line) => line.trim()).length === items.length;
  return {
    options: items.map(
      ({ letter, name, words }) => `${markOf(letter)} ${areDistinct ? name : words}`,
    ),
    details: isBare ? "" : tidy(list),
    rest: [lines.slice(0, from), lines.slice(to)]
      .map((part) => tidy(part.join("\n")))
      .filter(Boolean)
      .join("\n\n"),
  };
}

const markOf = (letter: string) => (/\d/.test(letter) ? `Option ${letter}:` : `${letter})`);

/** An item goes on over its indented lines. */
function endOf(lines: readonly string[], from: number, next = lines.length): number {
  let to = from + 1;
  while (to < next && /^\s+\S/.test(lines[to] ?? "")) to++;
  return to;
}

/** What is set in bold, or else the words before a remark. */
function nameOf(typed: string, words: string): string {
  const bold = [...typed.matchAll(/(\*\*|__)(.+?)\1/gs)]
    .map(([, , inner = ""]) => readLettered(inner)?.words ?? oneLine(inner))
    .find((inner) => words.startsWith(inner));
  const [name = words] = words.split(/ [-–—] |—|[:;] | \(|(?<=\w{3})\. /);
  return (bold ?? name).replace(/[.:,]$/, "");
}

/** The one lettered option that these words name: by its letter, its words, or both. */
export function optionMeant(options: readonly string[], given: string): string | undefined {
  const named = options.filter((option) => {
    const item = readLettered(option);
    if (!item) return false;
    const { letter, words } = item;
    const forms = [words, letter, `${letter} ${words}`, `${words} ${letter}`];
    return forms.some((form) => plain(form) === plain(given.replace(/\boption /i, "")));
  });
  return named.length === 1 ? named[0] : undefined;
}

/** Signs such as those of `C++` and `C#` are part of a name. */
const plain = (words: string) =>
  oneLine(words.toLowerCase().replace(/[*():,–—]|\.(?!\w)| - /g, " "));
