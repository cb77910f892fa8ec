import { inert } from "../inert.ts";
import { Code } from "./code.tsx";

/** A phrase, in which backticks mark code. Nothing else in it has a meaning: not even a link. */
export function Words({ text }: { text: string }) {
  const pieces = inert(text).split(/(?<!`)`([^`\n]+)`(?!`)/);
  return <>{pieces.map((piece, at) => (at % 2 === 1 ? <code>{piece}</code> : piece))}</>;
}

/** Paragraphs, and the fenced code that a model's longer answers hold. */
export function Prose({ text }: { text: string }) {
  const pieces = inert(text).split(/^ {0,3}```(\w*)[^\S\n]*$/m);
  // Words, an opening fence's language, code, a closing fence; and so on.
  return (
    <>
      {pieces.map((piece, at) => {
        if (at % 4 === 2) return <Code text={piece.slice(1)} language={pieces[at - 1]} />;
        const paragraphs = at % 4 === 0 ? piece.split(/\n\s*\n/) : [];
        return paragraphs.map(
          (words) =>
            words.trim() && (
              <p>
                <Words text={words.trim()} />
              </p>
            ),
        );
      })}
    </>
  );
}
