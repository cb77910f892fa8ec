/** A view with every kind of block, whose every string is `words`. */
export function viewSaying(words) {
  const text = { kind: "text", text: words };
  const place = { path: words, lines: "1", quote: words, note: words };
  const excerpt = { firstLine: 1, lines: [words] };
  const blocks = [
    text,
    { kind: "heading", text: words },
    { kind: "quote", text: words, by: words },
    { kind: "list", items: [words, words] },
    { kind: "facts", rows: [[words, words]] },
    { kind: "table", columns: [words, words], rows: [[words, words]] },
    { kind: "code", text: words, language: words },
    { kind: "citation", citation: { ...place, status: "misquoted", excerpt } },
    { kind: "timeline", entries: [{ when: words, blocks: [text] }] },
  ];
  const claim = { kind: "claim", id: "A1", status: "open", text: words, byline: [words], blocks };
  return {
    ...{ title: words, question: words, headline: words, tone: "good", basis: words },
    warnings: [words],
    lead: blocks,
    sections: [{ title: words, blocks: [claim] }],
  };
}
