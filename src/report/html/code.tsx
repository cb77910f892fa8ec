import { type CheckedCitation, hasFailed, hasPassed } from "../../ledger/citation.ts";
import { excerptOf, findingOf, placeOf } from "../citation-text.ts";
import { inert, oneLine } from "../inert.ts";
import { highlight, languageOf, mayStartInside, type Token } from "./highlight.ts";

export function Code({ text, language }: { text: string; language?: string }) {
  return (
    <pre class="code">
      <code>
        {highlight(inert(text).trimEnd(), language).map((tokens) => (
          <span class="line">
            <Tokens tokens={tokens} />
          </span>
        ))}
      </code>
    </pre>
  );
}

/** The file's own lines, with the cited ones marked. */
export function Citation({ citation }: { citation: CheckedCitation }) {
  const [tone, mark] = hasPassed(citation)
    ? ["good", "✓"]
    : hasFailed(citation)
      ? ["bad", "✗"]
      : ["caution", "?"];
  const lines = excerptOf(citation);
  const code = inert(lines.map(({ text }) => text).join("\n"));
  const isCutOff = lines[0]?.number !== 1 && mayStartInside(code);
  const tokens = highlight(code, isCutOff ? undefined : languageOf(citation.path));
  return (
    <figure class={`citation ${tone}`}>
      <figcaption>
        <span class="place">{oneLine(placeOf(citation))}</span>
        <span class="finding">
          <span aria-hidden="true">{mark} </span>
          {oneLine(findingOf(citation))}
        </span>
      </figcaption>
      {!hasPassed(citation) && citation.quote.trim() && (
        <p class="quoted">
          Quoted: <code>{inert(citation.quote)}</code>
        </p>
      )}
      {lines.length > 0 && (
        <pre class="code">
          <code>
            {lines.map(({ number, isCited }, at) => {
              const Line = isCited ? "mark" : "span";
              return (
                <Line class="line" data-number={number}>
                  <Tokens tokens={tokens[at] ?? []} />
                </Line>
              );
            })}
          </code>
        </pre>
      )}
    </figure>
  );
}

function Tokens({ tokens }: { tokens: Token[] }) {
  return (
    <span>
      {tokens.map(({ text, scope }) => (scope ? <span class={`t-${scope}`}>{text}</span> : text))}
      {"\n"}
    </span>
  );
}
