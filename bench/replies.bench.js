import { z } from "zod";
import { readAnswer } from "../dist/hearing/read-answer.js";

const Point = z.object({ words: z.string(), confidence: z.number().min(0).max(1) });
const question = { schema: z.object({ points: z.array(Point) }) };

const fill = (unit, size) => unit.repeat(size / unit.length);
const point = '{"words": "The loop runs once too often.", "confidence": 0.85}';

/** Each reply of about `size` characters, and how it must be read. */
const replies = {
  "many points": ["answer", (size) => `{"points": [${fill(`${point},`, size)}${point}]}`],
  "one text with slips": [
    "answer",
    (size) => `{"points": [{"words": "${fill('a "b" \\d\n', size)}", "confidence": 85},]}`,
  ],
  "drafts before the answer": [
    "answer",
    (size) => `${fill('{"points": [ wait\n', size)}</think>{"points": [${point}]}`,
  ],
  "a slip in every point": [
    "malformed",
    (size) => `{"points": [${fill(point.replace("}", ",},"), size)}]}`,
  ],
  "objects that never close": ["truncated", (size) => fill('{"points": [', size)],
};

function millisecondsFor(text, expected) {
  const times = Array.from({ length: 3 }, () => {
    const start = performance.now();
    const { kind } = readAnswer(text, question);
    if (kind !== expected) throw new Error(`The reply was read as ${kind}, not ${expected}.`);
    return performance.now() - start;
  });
  return Math.min(...times);
}

// Ten times the input would take a hundred times as long, if the work were quadratic.
export default async function benchReplies() {
  return Object.entries(replies).map(([title, [expected, write]]) => {
    const [small, large] = [1.6e6, 16e6].map((size) => millisecondsFor(write(size), expected));
    const work = `reading a 16 MB reply of ${title}, against a tenth`;
    return { work, value: large / small, unit: "times", most: 20 };
  });
}
