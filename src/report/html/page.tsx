import type { ComponentChildren } from "preact";
import { renderToString } from "preact-render-to-string";
import type { AnyVerdict } from "../../hearing/verdict.ts";
import { oneLine } from "../inert.ts";
import { subjectOf } from "../record.ts";
import type { View } from "../view.ts";

import { Blocks } from "./blocks.tsx";
import { Calls } from "./calls.tsx";
import { disputeOf } from "./dispute.ts";
import { type Label, labelsOf, withEveryClaim } from "./labels.ts";
import { Picture } from "./picture.tsx";
import { Prose, Words } from "./prose.tsx";
import { Revisions } from "./revisions.tsx";
import { blockStyles } from "./style/blocks.ts";
import { figureStyles } from "./style/figures.ts";
import { pageStyles } from "./style/page.ts";

/** The page has no script and asks for nothing. The browser is told to hold it to that. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";

export function renderHtml(verdict: AnyVerdict, account: View): string {
  const view = withEveryClaim(verdict, account);
  const page = renderToString(<Page verdict={verdict} view={view} />);
  // A report may be printed into a CI log. The entities read the same, and give no order there.
  const quiet = page.replace(/^([^\S\n]*):(?=:)/gm, "$1&#58;").replace(/#(?=#(vso)?\[)/g, "&#35;");
  return `<!doctype html>\n${quiet}\n`;
}

function Page({ verdict, view }: { verdict: AnyVerdict; view: View }) {
  const labels = labelsOf(verdict, view);
  const parts = partsOf(verdict, view, labels);
  return (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content={POLICY} />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>{oneLine(`${view.headline} · ${view.title} · Tribunal`)}</title>
        <style dangerouslySetInnerHTML={{ __html: pageStyles + blockStyles + figureStyles }} />
      </head>
      <body>
        <header class="masthead">
          <span class="name">Tribunal</span>
          <span>{oneLine(view.title)}</span>
          <span class="project">{oneLine(subjectOf(verdict.record))}</span>
          <time dateTime={verdict.record.openedAt}>
            {oneLine(verdict.record.openedAt.slice(0, 16).replace("T", " "))} UTC
          </time>
        </header>
        <main>
          <Decision view={view} labels={labels} />
          <nav aria-label="Contents">
            {parts.map(({ title }, at) => (
              <a href={`#part-${at + 1}`}>{oneLine(title)}</a>
            ))}
          </nav>
          {parts.map(({ title, content }, at) => (
            <section class="stack" id={`part-${at + 1}`}>
              <h2>
                <Words text={title} />
              </h2>
              {content}
            </section>
          ))}
        </main>
        <footer>
          Models argued. Code relayed, verified, counted and wrote this verdict. A checked quote
          shows that the text exists, not that the claim follows.
        </footer>
      </body>
    </html>
  );
}

function Decision({ view, labels }: { view: View; labels: ReadonlyMap<string, Label> }) {
  return (
    <section class={`decision stack ${view.tone}`}>
      <div class="answer">
        <h1 class={view.headline.length > 48 ? "long" : undefined}>
          <Words text={view.headline} />
        </h1>
        <div class="prose basis">
          <Prose text={[view.basis, view.scope].filter(Boolean).join("\n\n")} />
        </div>
      </div>
      {view.warnings.map((warning) => (
        <p class="warning">
          <strong>Note.</strong> <Words text={warning} />
        </p>
      ))}
      {view.question && (
        <div class="prose question">
          <Prose text={view.question} />
        </div>
      )}
      <Blocks blocks={view.lead} labels={labels} heading="h2" />
      {view.next?.map(([why, command]) => (
        <p>
          {oneLine(why)}: <code>{oneLine(command)}</code>
        </p>
      ))}
    </section>
  );
}

/** The view's sections, and the figures that only this format has. */
function partsOf(verdict: AnyVerdict, view: View, labels: ReadonlyMap<string, Label>) {
  const { record } = verdict;
  const byId = new Map(verdict.claims.map((claim) => [claim.id, claim]));
  const claims = [...labels].flatMap(([id, { home }]) => {
    const claim = byId.get(id);
    return claim ? { ...claim, seats: home?.block.group?.seats ?? claim.seats } : [];
  });
  const everyone = record.seats.map(({ name }) => name);
  const dispute = disputeOf(claims, everyone);

  const parts: { title: string; content: ComponentChildren }[] = view.sections.map(
    ({ title, blocks }) => ({
      title,
      content: <Blocks blocks={blocks} labels={labels} heading="h3" />,
    }),
  );
  if (view.revisions) {
    parts.splice(1, 0, { title: "Revisions", content: <Revisions texts={view.revisions} /> });
  }
  const picture = <Picture dispute={dispute} labels={labels} byPlace={!!view.findings} />;
  const isDisputed = claims.some(({ moves }) =>
    moves.some(({ move }) => move === "attack" || move === "concede"),
  );
  if (claims.length > 0) {
    // The picture leads only where it has an exchange to show, and no finding is waiting below it.
    const title = isDisputed ? "The dispute" : "Who claimed what";
    parts.splice(isDisputed && !view.findings ? 0 : -1, 0, { title, content: picture });
  }
  if (record.log.length > 0) {
    const seats = [...new Set([...dispute.seats, ...everyone])];
    parts.push({ title: "Calls", content: <Calls record={record} seats={seats} /> });
  }
  return parts;
}
