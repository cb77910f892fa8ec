import type { DuelVerdict } from "../../protocols/duel/verdict.ts";
import { inert } from "../inert.ts";
import { wordChanges } from "./word-changes.ts";

const elements = { kept: "span", removed: "del", added: "ins" } as const;

/** The answer as it began, and what each exchange did to it. */
export function Revisions({ verdict: { originalAnswer, exchanges } }: { verdict: DuelVerdict }) {
  const versions = [originalAnswer, ...exchanges.map(({ answer }) => answer)].map(inert);
  return (
    <ol class="timeline">
      {versions.map((version, at) => {
        const before = versions[at - 1] ?? version;
        return (
          <li class="stack">
            <p class="when">{at === 0 ? "The first answer" : `After exchange ${at}`}</p>
            {at > 0 && version === before ? (
              <p class="aside">Unchanged.</p>
            ) : (
              <p class="revision">
                {wordChanges(before, version).map(({ kind, text }) => {
                  const Element = elements[kind];
                  return <Element>{text}</Element>;
                })}
              </p>
            )}
          </li>
        );
      })}
    </ol>
  );
}
