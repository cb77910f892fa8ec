import { expect, test } from "vitest";
import { readMarkdown } from "../../dist/report/read-markdown.js";

const prose = (text) => ({ kind: "prose", spans: [{ text }] });

test("an answer keeps its lists and its code, closed or not", () => {
  expect(readMarkdown("Do:\n\n1. a\n2. b\n\n````js\n  x\n\n```\n````\n- c\n\n~~~\nopen")).toEqual([
    prose("Do:"),
    { kind: "outline", items: [[prose("a")], [prose("b")]], start: 1 },
    { kind: "code", text: "  x\n\n```\n", language: "js" },
    { kind: "outline", items: [[prose("c")]] },
    { kind: "code", text: "open", language: "" },
  ]);
});

test("headings and emphasis are read", () => {
  expect(readMarkdown("## Why\n\nIt will **fail**.")).toEqual([
    { kind: "heading", text: "Why" },
    {
      kind: "prose",
      spans: [{ text: "It will " }, { text: "fail", stress: "strong" }, { text: "." }],
    },
  ]);
});

test.each(["<img src=x onerror=alert(1)>", "![a](http://example.com/a.png)", "[a](javascript:b)"])(
  "%s stays text",
  (text) => expect(readMarkdown(text)).toEqual([prose(text)]),
);
