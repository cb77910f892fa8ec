import { h } from "preact";
import { headingOf, toneOf } from "../gist.ts";
import { oneLine } from "../inert.ts";
import type { Block, ClaimBlock } from "../view.ts";
import { Citation, Code } from "./code.tsx";
import type { Label } from "./labels.ts";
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
    case "prose":
      return (
        <p class="words">
          {block.spans.map(({ text, stress }) => h(stress ?? "span", null, <Words text={text} />))}
        </p>
      );
    case "outline": {
      const items = block.items.map((item) => (
        <li>
          <Blocks blocks={item} {...setting} />
        </li>
      ));
      return block.start === undefined ? (
        <ul class="list">{items}</ul>
      ) : (
        <ol class="list" start={block.start}>
          {items}
        </ol>
      );
    }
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
    case "claim":
      return <Claim block={block} {...setting} />;
  }
}

function Claim({ block, ...setting }: Setting & { block: ClaimBlock }) {
  const { id, text, notes = [], command, byline, blocks } = block;
  const { words, home } = setting.labels.get(id) ?? {};
  const anchor = home?.block === block ? home.anchor : undefined;
  const phrases = byline.filter((phrase) => phrase !== words);
  const head = (
    <>
      <span class="id">{oneLine(id)}</span>
      <span class="about">
        <span class="where">
          {words && <span class="pill">{words}</span>}
          {headingOf(block).map((part) => part !== words && <span>{oneLine(part)}</span>)}
        </span>
        <span class="says">
          <Words text={text} />
        </span>
        {notes.map((note) => (
          <span class="note">
            <Words text={note} />
          </span>
        ))}
        {phrases.length > 0 && (
          <span class="byline">
            <Words text={phrases.join(" · ")} />
          </span>
        )}
      </span>
    </>
  );
  if (blocks.length === 0) {
    return (
      <div class={`claim ${toneOf(block)}`} id={anchor}>
        <div class="head">{head}</div>
      </div>
    );
  }
  // A browser opens the details when a link leads inside them. The anchor is drawn at their top.
  return (
    <details class={`claim ${toneOf(block)}`}>
      <summary class="head">{head}</summary>
      <span class="anchor" id={anchor} />
      <div class="stack history">
        <Blocks blocks={blocks} {...setting} />
        {command && <Code text={command} />}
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
