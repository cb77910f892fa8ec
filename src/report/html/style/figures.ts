/** The picture of the dispute, a duel's revisions, and the timeline of calls. */
export const figureStyles = `
.picture ul { padding: 0; border-top: 1px solid var(--line); list-style: none; }
.row {
  display: grid;
  grid-template: "subject lanes status" / 1fr min(45%, var(--seats) * 88px) 8.25rem;
  gap: 0 0.75rem;
  align-items: center;
  padding: 0 1rem;
}
.row > .pill { grid-area: status; justify-self: end; }
.subject {
  position: relative;
  display: flex;
  gap: 0.75rem;
  align-items: center;
  align-self: stretch;
  padding: 0.5rem 0;
  font-size: 0.875rem;
  line-height: 1.35;
  text-decoration: none;
}
.subject .id { flex: none; }
.subject .says {
  display: -webkit-box;
  overflow: hidden;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 3;
}
a.subject:hover .says { text-decoration: underline; }
.versus {
  position: absolute;
  top: -0.5rem;
  width: 2.1rem;
  color: var(--soft);
  font: italic 0.8125rem/1rem var(--serif);
  text-align: center;
  white-space: nowrap;
}
.lanes { grid-area: lanes; display: flex; align-items: center; align-self: stretch; }
li .lanes {
  --half: calc(50% - 0.5px);
  background: linear-gradient(90deg, #0000 var(--half), var(--line) 0 calc(50% + 0.5px), #0000 0)
    0 / calc(100% / var(--seats));
}
.lanes svg { width: 100%; }
.seats .lanes span {
  flex: 1;
  padding: 0.7rem 0.2rem 0.55rem;
  color: var(--seat);
  font-size: 0.8125rem;
  font-weight: 700;
  line-height: 1.2;
  text-align: center;
}
.picture path { fill: none; stroke: var(--tone); stroke-linecap: round; stroke-width: 1.6; }
.picture .tie { stroke: var(--soft); stroke-opacity: 0.45; stroke-width: 4; }
.arrow.concede path:first-child { stroke-dasharray: 1 4; }
.picture .tip { fill: var(--tone); stroke: none; }
.mark circle { fill: var(--card); stroke: var(--tone); stroke-width: 1.6; }
.mark.made, .mark.withdraw { --tone: var(--seat); }
.mark.made circle { fill: var(--tone); }
.picture figcaption {
  display: flex;
  flex-wrap: wrap;
  gap: 0.3rem 1.25rem;
  padding: 0.65rem 1rem;
  border-top: 1px solid var(--line);
  color: var(--soft);
  font-size: 0.8125rem;
}
.picture figcaption span { display: flex; gap: 0.35rem; align-items: center; }
.picture figcaption svg { width: 1.1rem; }

.revision {
  padding: 0.8rem 1rem;
  border: 1px solid var(--line);
  border-radius: 10px;
  background: var(--card);
  font-size: 0.9375rem;
  white-space: pre-wrap;
}
del { --tone: var(--bad); }
ins { --tone: var(--good); text-underline-offset: 0.2em; }
del, ins { background: color-mix(in srgb, var(--tone) 10%, var(--card)); color: var(--tone); }

.calls { font-size: 0.8125rem; }
.calls :is(th, td) { padding: 0.35rem 0.75rem; vertical-align: middle; }
.calls tbody th { font-weight: 400; }
.calls .seat { color: var(--seat); font-weight: 700; }
.calls .failed { --seat: var(--bad); }
.calls .result { color: var(--bad); }
.calls tfoot { font-weight: 600; }
.track { width: 34%; min-width: 6rem; }
.track span { display: block; min-width: 3px; border-top: 0.6rem solid var(--seat); }
.track span { border-radius: 2px; }

@media screen and (max-width: 40rem) {
  .row {
    grid-template: "subject subject" "lanes status" / 1fr 7.75rem;
    gap: 0;
    padding: 0 0.75rem;
  }
  .lanes { max-width: calc(var(--seats) * 88px); }
  .seats { position: sticky; top: 0; z-index: 1; border-radius: 10px; background: var(--card); }
  .subject { grid-area: subject; padding-bottom: 0.25rem; }
}
`;
