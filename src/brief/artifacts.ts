import { proseLines } from "./prose.ts";

/** A word of a brief's Artifacts that may be a path. */
export interface Mention {
  path: string;
  /** It can hardly be anything else, as `store.get` or `CI/CD` in a sentence can. */
  isCertain: boolean;
}

const MARKER = /^\s*(?:[-*+•|]|\d+[.)])?\s*(?:\[[ x]\] )?/;
/** A code span, the target of a link, a quoted name, or a bare word. */
const WORD = /`([^`]+)`|\[[^[\]]*\]\(([^()]+)\)|["“]([^"“”]+)["”]|([^\s`"“()[\],;|]+)/g;
/** A remark or another path follows, and no more words of a sentence. */
const STANDS_ALONE = /^\s*(?:$|[-–—(,;:|]|and\s)/;
const ENDING = /\.[a-z][a-z\d]{0,7}$/i;

/** The paths that a text names. Pasted code and addresses are none. */
export function pathsIn(text: string): Mention[] {
  const lines = text.split("\n");
  return proseLines(text).flatMap((at) => mentionsIn((lines[at] ?? "").replace(MARKER, "")));
}

function mentionsIn(line: string): Mention[] {
  let leads = true;
  return [...line.matchAll(WORD)].flatMap(
    ({ 0: typed, 1: code, 2: link, 3: quoted, 4: bare, index }) => {
      const path = pathOf(code ?? link ?? quoted ?? bare?.replace(/^\*\*|\*\*$|[.:]$/g, "") ?? "");
      const isAlone = typed.endsWith(":") || STANDS_ALONE.test(line.slice(index + typed.length));
      const isItem = leads && (isAlone || !bare);
      const [isNested, hasEnding] = [path.includes("/"), ENDING.test(path)];
      const isShaped = (isNested || hasEnding) && !/^n\/a$|^e\.g$|^i\.e$/i.test(path);
      leads = typed === "and" ? leads : isItem && isShaped;

      if (!path || /^[a-z][\w+.-]+:|^www\./i.test(path) || !(isShaped || isItem || code)) return [];
      const isWord = !/[\s(){}<>=]/.test(path);
      const isCertain =
        isShaped && (isItem ? isWord || hasEnding : isWord && isNested && hasEnding);
      return [{ path, isCertain }];
    },
  );
}

/** Without lines or an anchor. A pattern stands for the folder that it starts in. */
function pathOf(word: string): string {
  return word
    .trim()
    .replaceAll("\\", "/")
    .replace(/:L?\d[\d:,–-]*$|#[\w-]*$/, "")
    .replace(/(?<=^|\/)[^/*]*\*.*/, "");
}
