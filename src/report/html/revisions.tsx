import { diffWordsWithSpace } from "diff";
import { inert } from "../inert.ts";

/** Past this many edits the comparison is slow, and a reader would see only a rewrite. */
const MOST_EDITS = 2000;

function Changes({ before, after }: { before: string; after: string }) {
  const changes = diffWordsWithSpace(before, after, { maxEditLength: MOST_EDITS }) ?? [
    { value: before, removed: true, added: false },
    { value: after, removed: false, added: true },
  ];
  return (
    <p class="revision">
      {changes.map(({ value, added, removed }) => {
        const Element = added ? "ins" : removed ? "del" : "span";
        return <Element>{value}</Element>;
      })}
    </p>
  );
}

/** The answer as it began, and what each exchange did to it. */
export function Revisions({ texts }: { texts: readonly string[] }) {
  const versions = texts.map(inert);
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
              <Changes before={before} after={version} />
            )}
          </li>
        );
      })}
    </ol>
  );
}
