import { oneLine } from "../inert.ts";
import type { Block, ClaimBlock, GistBlock } from "../view.ts";
import { Citation, Code } from "./code.tsx";
import { type Label, labelOf } from "./labels.ts";
import { Prose, Words } from "./prose.tsx";
import { Table } from "./table.tsx";

interface Setting {
  labels: ReadonlyMap<string, Label>;
  /** The element of a heading here, so that no level is skipped. */
  heading: "h2" | "h3";
}

export function Blocks({ blocks, ...setting }: Setting & { blocks: readonly Block[] }) {
  return <>{blocks.map((block) => draw(block, setting))}</>;
}

function draw(block: Block, setting: Setting) {
  switch (block.kind) {
    case "text":
      return block.move ? (
        <Move text={block.text} move={block.move} />
      ) : (
        <div class={block.muted ? "prose aside" : "prose"}>
          <Prose text={block.text} />
        </div>
      );
    case "heading":
      return (
        <setting.heading class="subhead">
          <Words text={block.text} />
        </setting.heading>
      );
    case "quote":
      return (
        <figure class="quote">
          <blockquote class="prose">
            <Prose text={block.text} />
          </blockquote>
          {block.by && <figcaption>{oneLine(block.by)}</figcaption>}
        </figure>
      );
    case "list": {
      const List = block.ordered ? "ol" : "ul";
      const items = block.items.map((item) => (
        <li>
          <Words text={item} />
        </li>
      ));
      return items.length > 0 && <List class="list">{items}</List>;
    }
    case "facts":
      return <Facts rows={block.rows} />;
    case "table":
      return <Table {...block} labels={setting.labels} />;
    case "code":
      return <Code text={block.text} language={block.language} />;
    case "citation":
      return <Citation citation={block.citation} />;
    case "timeline":
      return (
        <ol class="timeline">
          {block.entries.map(({ when, blocks }) => (
            <li class="stack">
              <p class="when">
                <Words text={when} />
              </p>
              <Blocks blocks={blocks} {...setting} />
            </li>
          ))}
        </ol>
      );
    case "gist":
      return <Gist block={block} {...setting} />;
    case "claim":
      return <Claim block={block} {...setting} />;
  }
}

function Gist({ block, labels }: Setting & { block: GistBlock }) {
  const anchor = labels.get(block.id)?.home?.anchor;
  return (
    <div class={`claim ${block.tone}`}>
      <div class="head">
        <a class="id" href={anchor && `#${anchor}`}>
          {oneLine(block.id)}
        </a>
        <div class="says">
          <strong>{oneLine(block.heading.join(" · "))}</strong>
          {[block.text, ...block.notes].map((line) => (
            <div>
              <Words text={line} />
            </div>
          ))}
        </div>
      </div>
    </div>
  );
}

function Claim({ block, ...setting }: Setting & { block: ClaimBlock }) {
  const { words, tone, home }: Label = setting.labels.get(block.id) ?? labelOf(block);
  const anchor = home?.block === block ? home.anchor : undefined;
  const head = (
    <>
      <span class="id">{oneLine(block.id)}</span>
      <span class="says">
        <Words text={block.text} />
      </span>
      <span class="byline">
        <span class="pill">{words}</span>{" "}
        <Words text={block.byline.filter((phrase) => phrase !== words).join(" · ")} />
      </span>
    </>
  );
  if (block.blocks.length === 0) {
    return (
      <div class={`claim ${tone}`} id={anchor}>
        <div class="head">{head}</div>
      </div>
    );
  }
  // A browser opens the details when a link leads to something inside them.
  return (
    <details class={`claim ${tone}`}>
      <summary class="head">{head}</summary>
      <div class="stack history" id={anchor}>
        <Blocks blocks={block.blocks} {...setting} />
      </div>
    </details>
  );
}

function Move({ text, move }: { text: string; move: string }) {
  const [who = "", ...why] = text.split(": ");
  return (
    <div class={`prose move ${move}`}>
      <p class="who">{oneLine(who)}</p>
      <Prose text={why.join(": ")} />
    </div>
  );
}

function Facts({ rows }: { rows: readonly [string, string][] }) {
  return (
    <dl class="facts">
      {rows.map(([label, value]) => (
        <div>
          <dt>
            <Words text={label} />
          </dt>
          <dd>
            <Words text={value} />
          </dd>
        </div>
      ))}
    </dl>
  );
}
