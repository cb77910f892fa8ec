import hljs from "highlight.js/lib/common";

export interface Token {
  text: string;
  /** What highlight.js takes it for, such as `keyword`. */
  scope?: string;
}

/** Some grammars take quadratic time, and nobody reads this much code for its colours. */
const MOST_CHARS = 20_000;

const entities: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', "#x27": "'" };

/** Code as lines of tokens. They are text, so no markup reaches the page unescaped. */
export function highlight(code: string, language = ""): Token[][] {
  if (code.length > MOST_CHARS || !hljs.getLanguage(language)) {
    return code.split("\n").map((text) => [{ text }]);
  }
  const markup = hljs.highlight(code, { language, ignoreIllegals: true }).value;
  const lines: Token[][] = [[]];
  const scopes: (string | undefined)[] = [];
  for (const [piece] of markup.matchAll(/<[^>]*>|\n|[^<\n]+/g)) {
    if (piece === "\n") lines.push([]);
    else if (piece === "</span>") scopes.pop();
    else if (piece.startsWith("<")) scopes.push(/hljs-([\w-]+)/.exec(piece)?.[1]);
    else {
      const text = piece.replace(/&([#\w]+);/g, (whole, name: string) => entities[name] ?? whole);
      lines.at(-1)?.push({ text, scope: scopes.at(-1) });
    }
  }
  return lines;
}

/** highlight.js knows most languages by their files' extensions too. */
export const languageOf = (path: string) => path.split(/[./]/).at(-1);

/** Whether these lines may begin within a string or a comment, which would turn colours inside out. */
export function mayStartInside(code: string): boolean {
  const isUnpaired = (line: string) =>
    ['"""', "'''", "`"].some((mark) => line.split(mark).length % 2 === 0);
  const closes = code.indexOf("*/");
  const endsComment = closes >= 0 && !code.slice(0, closes).includes("/*");
  return endsComment || code.split("\n").some(isUnpaired);
}
