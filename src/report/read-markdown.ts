import MarkdownIt from "markdown-it";
import type { Block, Span } from "./view.ts";

type Token = ReturnType<typeof parser.parse>[number];

/** Tags, links and images are not read, so they stay the text that they were. */
const parser = new MarkdownIt().disable(["link", "image", "autolink", "reference", "entity"]);

interface Node {
  token: Token;
  children: Node[];
}

/** A model's Markdown as blocks. Its layout and its emphasis are kept, and nothing in it is live. */
export function readMarkdown(source: string): Block[] {
  const top: Node[] = [];
  const open = [top];
  for (const token of parser.parse(source, {})) {
    if (token.nesting === -1) {
      open.pop();
      continue;
    }
    const node = { token, children: [] };
    open.at(-1)?.push(node);
    if (token.nesting === 1) open.push(node.children);
  }
  // The parser leaves out what lies deeper than it follows.
  return depthOf(top) < MOST_DEPTH ? top.flatMap(blocksOf) : [{ kind: "code", text: source }];
}

const MOST_DEPTH = 12;

const depthOf = (nodes: readonly Node[]): number =>
  nodes.reduce((most, { children }) => Math.max(most, 1 + depthOf(children)), 0);

function blocksOf(node: Node): Block[] {
  const { token, children } = node;
  switch (token.type) {
    case "paragraph_open":
      return [{ kind: "prose", spans: spansOf(node) }];
    case "heading_open":
      return [{ kind: "heading", text: wordsOf(node) }];
    case "fence":
    case "code_block":
      return [{ kind: "code", text: token.content, language: token.info.trim().split(" ")[0] }];
    case "bullet_list_open":
    case "ordered_list_open": {
      const start = token.tag === "ol" ? Number(token.attrGet("start") ?? 1) : undefined;
      const items = children.map((item) => item.children.flatMap(blocksOf));
      return [{ kind: "outline", start, items }];
    }
    case "blockquote_open":
      return [{ kind: "quote", text: children.map(wordsOf).join("\n\n") }];
    case "table_open": {
      const lines = children.flatMap((part) => part.children);
      const [columns = [], ...rows] = lines.map((line) => line.children.map(wordsOf));
      return [{ kind: "table", columns, rows }];
    }
    default:
      return [];
  }
}

function wordsOf(node: Node): string {
  const { token, children } = node;
  if (children[0]?.token.type !== "inline")
    return token.content || children.map(wordsOf).join("\n");
  return spansOf(node)
    .map(({ text }) => text)
    .join("");
}

function spansOf({ children: [inline] }: Node): Span[] {
  const spans: Span[] = [];
  const stresses: Span["stress"][] = [];
  for (const { type, tag, nesting, content, markup } of inline?.token.children ?? []) {
    if (tag === "strong" || tag === "em") {
      if (nesting === 1) stresses.push(tag);
      else stresses.pop();
      continue;
    }
    const written = type === "code_inline" ? markup + content + markup : content || markup;
    const text = type.endsWith("break") ? "\n" : type === "text" ? content : written;
    const [last, stress] = [spans.at(-1), stresses[0]];
    if (last && last.stress === stress) last.text += text;
    else if (text) spans.push({ text, stress });
  }
  return spans;
}
