/** Colours, type and the frame of the page. Every text colour passes WCAG AA on every surface. */
export const pageStyles = `
:root {
  color-scheme: light dark;
  --page: light-dark(#f7f6f2, #121418);
  --card: light-dark(#ffffff, #1a1d23);
  --well: light-dark(#f8f8f6, #14161b);
  --line: light-dark(#e2e0d8, #2f343d);
  --ink: light-dark(#1c1f26, #e7e9ee);
  --soft: light-dark(#575d69, #a4abb8);
  --good: light-dark(#146c3c, #6fd49a);
  --bad: light-dark(#b0261e, #ff9a90);
  --caution: light-dark(#805200, #efc063);
  --neutral: light-dark(#2b569e, #93b8f7);
  --tone: var(--soft);
  --seat: var(--soft);
  --serif: ui-serif, Charter, Georgia, "Liberation Serif", serif;
  --sans: system-ui, -apple-system, "Segoe UI", "Liberation Sans", sans-serif;
  --mono: ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace;
}
.good, .concede { --tone: var(--good); }
.bad, .attack { --tone: var(--bad); }
.caution { --tone: var(--caution); }
.neutral, .keep { --tone: var(--neutral); }
.muted { --tone: var(--soft); }
.seat-0 { --seat: light-dark(#2b5fc7, #86b0ff); }
.seat-1 { --seat: light-dark(#8440c4, #c9a0ff); }
.seat-2 { --seat: light-dark(#0a6f7d, #5ccfdd); }
.seat-3 { --seat: light-dark(#96530a, #f0b060); }
.seat-4 { --seat: light-dark(#ad2a7c, #f795cf); }
.seat-5 { --seat: light-dark(#5a6a10, #bccf62); }
.seat-6 { --seat: light-dark(#475569, #b4c0d3); }
.seat-7 { --seat: light-dark(#7a4e3a, #d8ae98); }

* { box-sizing: border-box; margin: 0; min-width: 0; }
body {
  max-width: 62rem;
  margin: 0 auto;
  padding: 0 clamp(0.75rem, 3vw, 2rem);
  background: var(--page);
  color: var(--ink);
  font: 1rem/1.55 var(--sans);
  overflow-wrap: anywhere;
  text-size-adjust: 100%;
}
:focus-visible { outline: 2px solid var(--neutral); outline-offset: 2px; }
a { color: inherit; }
code { font: 0.875em var(--mono); }
:not(pre) > code {
  padding: 0.1em 0.3em;
  border-radius: 4px;
  background: color-mix(in srgb, var(--soft) 10%, transparent);
}
.stack { display: flex; flex-direction: column; gap: 0.75rem; }
.aside { color: var(--soft); }

.masthead {
  display: flex;
  flex-wrap: wrap;
  gap: 0 0.9rem;
  align-items: baseline;
  padding: 1.25rem 0 1rem;
  color: var(--soft);
  font-size: 0.875rem;
}
.masthead .name { color: var(--ink); font: 700 1.25rem var(--serif); }
.masthead .project { font-family: var(--mono); font-size: 0.8125rem; }
@media (min-width: 40rem) { .masthead time { margin-left: auto; } }

.decision {
  gap: 1rem;
  padding: clamp(1rem, 3.5vw, 2rem);
  border: 1px solid var(--line);
  border-top: 5px solid var(--tone);
  border-radius: 10px;
  background: var(--card);
}
h1 { color: var(--tone); font: 700 clamp(2rem, 6vw, 3rem) / 1.12 var(--serif); }
h1.long { font-size: clamp(1.4rem, 4vw, 1.9rem); line-height: 1.22; }
.basis { margin-top: 0.4rem; font-size: 1.125rem; }
.warning {
  padding: 0.5rem 0.8rem;
  border-radius: 6px;
  background: color-mix(in srgb, var(--caution) 10%, var(--card));
  font-size: 0.875rem;
}
.warning strong { color: var(--caution); }
.prose.question { max-width: none; padding-top: 1rem; border-top: 1px solid var(--line); }
.question p { font: 700 1.25rem/1.35 var(--serif); }
.question::before { content: "Asked"; color: var(--soft); font-size: 0.8125rem; }

nav { display: flex; flex-wrap: wrap; gap: 0 1.25rem; margin-top: 1rem; font-size: 0.875rem; }
nav a { padding: 0.25rem 0; color: var(--soft); text-decoration-color: var(--line); }
nav a:hover { color: var(--ink); text-decoration-color: currentColor; }
a { text-underline-offset: 0.3em; }
nav ~ section { margin-top: 2.25rem; scroll-margin-top: 1rem; }
h2 { font: 700 1.5rem/1.25 var(--serif); }
.subhead { margin-top: 0.5rem; font: inherit; font-weight: 700; }
footer {
  margin-top: 3rem;
  padding: 1rem 0 2.5rem;
  border-top: 1px solid var(--line);
  color: var(--soft);
  font-size: 0.8125rem;
}

@media print {
  :root { color-scheme: light; --page: #fff; font-size: 12px; print-color-adjust: exact; }
  body { max-width: none; padding: 0; }
  nav { display: none; }
  h2, h3, summary { break-after: avoid; }
  summary, tr, .row, .citation, .move { break-inside: avoid; }
  details::details-content { content-visibility: visible; }
}
`;
