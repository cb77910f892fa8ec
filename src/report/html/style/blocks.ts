/** The blocks of a view. */
export const blockStyles = `
.prose p, .words, .list li, .facts dd, .head .says { white-space: pre-wrap; }
.prose > * + * { margin-top: 0.6rem; }
.prose.question > :first-child { margin-top: 0; }
.list { padding-left: 1.4rem; }
.list li + li, .list li > * + :is(p, pre, ul, ol) { margin-top: 0.3rem; }
.quote {
  margin-block: 0.25rem;
  padding-left: 1rem;
  border-left: 3px solid color-mix(in srgb, var(--soft) 45%, transparent);
}
.quote figcaption { margin-top: 0.25rem; color: var(--soft); font-size: 0.875rem; }
.quote figcaption::before { content: "— "; }

.facts {
  display: grid;
  grid-template-columns: fit-content(30%) 1fr;
  gap: 0.3rem 1.25rem;
  font-size: 0.9375rem;
}
.facts > div { display: contents; }
.facts dt { color: var(--soft); overflow-wrap: break-word; }

.scrolls { overflow-x: auto; }
.scrolls, .claim, .picture, nav ~ section > .facts {
  border: 1px solid var(--line);
  border-radius: 10px;
  background: var(--card);
}
nav ~ section > .facts { padding: 1rem; }
table { width: 100%; border-collapse: collapse; font-size: 0.9375rem; overflow-wrap: break-word; }
th, td { padding: 0.5rem 0.9rem; text-align: left; vertical-align: top; }
th { font-weight: 600; }
thead th { color: var(--soft); font-size: 0.8125rem; vertical-align: bottom; }
tbody tr, tfoot tr { border-top: 1px solid var(--line); }
td.long, th.long { min-width: 12rem; overflow-wrap: anywhere; }
tbody th.long { font-weight: 400; }
tbody .short, tbody .number, tfoot .number { white-space: nowrap; }
.number { text-align: right; font-variant-numeric: tabular-nums; }

.id, .pill {
  background: color-mix(in srgb, var(--tone) 10%, var(--card));
  color: var(--tone);
  font-size: 0.75rem;
  font-weight: 700;
  white-space: nowrap;
}
.id { min-width: 2.1rem; padding: 0.15rem 0.35rem; border-radius: 5px; text-align: center; }
.pill { padding: 0.12rem 0.6rem; border-radius: 1rem; }
.pill:empty { display: none; }
.head {
  display: grid;
  grid-template-columns: auto 1fr auto;
  gap: 0.25rem 0.75rem;
  align-items: start;
  padding: 0.8rem 1rem;
  border-radius: 10px;
}
.about { display: grid; gap: 0.15rem; }
.where { display: flex; flex-wrap: wrap; gap: 0.15rem 0.6rem; align-items: center; }
.where { font: 600 0.8125rem/1.45rem var(--mono); }
.where .pill { font-family: var(--sans); line-height: 1.55; }
.where:not(:has(> :not(:empty))) { display: none; }
.head .says { font-weight: 500; }
.head .note { font-size: 0.9375rem; color: var(--soft); }
.head .byline { color: var(--soft); font-size: 0.8125rem; }
summary.head { cursor: pointer; }
summary.head::-webkit-details-marker { display: none; }
summary.head::after {
  content: "";
  grid-area: 1 / 3;
  width: 0.5rem;
  height: 0.5rem;
  margin: 0.5rem 0.2rem 0;
  border: solid var(--soft);
  border-width: 0 2px 2px 0;
  rotate: -45deg;
}
[open] > summary.head::after { rotate: 45deg; }
details.claim:hover, .claim:target, .claim:has(:target) { border-color: var(--tone); }
.claim { position: relative; }
.anchor { position: absolute; top: 0; }
.claim, .anchor { scroll-margin-top: 1rem; }
.history { padding: 1rem 1rem 1rem 3.85rem; border-top: 1px solid var(--line); }
.history > .prose { font-size: 0.9375rem; }
.move { padding-left: 0.8rem; border-left: 3px solid var(--tone); }
.move.withdraw { --tone: var(--soft); }
.move .who { color: var(--tone); font-size: 0.8125rem; font-weight: 700; }
.move .who + * { margin-top: 0; }

.timeline { padding: 0 0 0 0.4rem; list-style: none; }
.timeline > li { position: relative; gap: 0.5rem; padding: 0 0 1.25rem 1.4rem; }
.timeline > li:last-child { padding-bottom: 0; }
.timeline > li::before, .timeline > li::after { content: ""; position: absolute; }
.timeline > li::before { inset: 0.8rem auto -0.8rem 0; border-left: 2px solid var(--line); }
.timeline > li:last-child::before { bottom: 0; }
.timeline > li::after { inset: 0.4rem auto auto -5px; border: 6px solid var(--neutral); }
.timeline > li::after { border-radius: 50%; }
.when { font-weight: 700; }

.code, .citation { border: 1px solid var(--line); border-radius: 7px; background: var(--well); }
.citation { overflow: hidden; }
.citation figcaption {
  display: flex;
  flex-wrap: wrap;
  gap: 0 1rem;
  justify-content: space-between;
  align-items: baseline;
  padding: 0.35rem 0.75rem;
  background: var(--card);
  font-size: 0.8125rem;
}
.place { font-family: var(--mono); }
.finding { color: var(--tone); font-weight: 600; }
.quoted { padding: 0 0.75rem 0.5rem; background: var(--card); font-size: 0.875rem; }
.citation .code { border-width: 1px 0 0; border-radius: 0; }
.code { padding: 0.5rem 0; tab-size: 2; white-space: pre-wrap; }
.code code { display: block; font-size: 0.8125rem; line-height: 1.6; }
.line { display: flex; padding: 0 0.75rem; background: none; color: inherit; }
.line[data-number]::before {
  content: attr(data-number);
  flex: none;
  min-width: 3ch;
  margin-right: 1rem;
  color: var(--soft);
  text-align: right;
}
mark.line {
  background: color-mix(in srgb, light-dark(#ffd60a, #8a6d00) 16%, var(--well));
  box-shadow: inset 3px 0 var(--caution);
}
.t-comment, .t-quote, .t-meta { color: var(--soft); }
.t-keyword, .t-doctag, .t-selector-tag, .t-name { color: light-dark(#8a2fb0, #d6a4ff); }
.t-string, .t-regexp, .t-code, .t-addition { color: light-dark(#0d6649, #8fd9ae); }
.t-number, .t-literal, .t-symbol, .t-type { color: light-dark(#924306, #f3b981); }
.t-title, .t-section, .t-built_in, .t-attr { color: light-dark(#1d55b4, #93b8f7); }
.t-deletion { color: var(--bad); }

@media screen and (max-width: 40rem) {
  .head { gap: 0.25rem 0.5rem; padding: 0.75rem; }
  .history { padding: 0.75rem; }
  table { font-size: 0.875rem; }
  th, td { padding: 0.5rem 0.45rem; }
  td.long, th.long { min-width: 0; }
  tbody .short { white-space: normal; }
  .wide thead { position: absolute; width: 1px; height: 1px; overflow: hidden; clip-path: inset(50%); }
  .wide tbody tr { display: grid; gap: 0.2rem; padding: 0.6rem 0.75rem; }
  .wide tbody tr:first-child { border: 0; }
  .wide tbody :is(th, td) { display: grid; grid-template-columns: 35% 1fr; gap: 0.5rem; padding: 0; }
  .wide tbody :is(th, td) { text-align: left; }
  .wide tbody .long { display: block; }
  .wide tbody .long::before { display: block; }
  .wide [data-column]::before { content: attr(data-column); color: var(--soft); font-weight: 400; }
  .facts { grid-template-columns: fit-content(40%) 1fr; column-gap: 0.75rem; }
}
@media print {
  summary.head::after { display: none; }
  .scrolls { overflow: visible; }
  td.long, th.long { min-width: 0; }
}
`;
