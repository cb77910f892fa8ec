import { renderToString } from "preact-render-to-string";
import { expect, test } from "vitest";
import { render } from "../../dist/index.js";
import { disputeOf } from "../../dist/report/html/dispute.js";
import { highlight } from "../../dist/report/html/highlight.js";
import { Revisions } from "../../dist/report/html/revisions.js";

import { agreeing } from "../support/panel.js";
import { panelVerdict } from "./support/verdicts.js";

const claimOf = (id, traits) => ({ id, status: "open", seats: ["ash"], moves: [], ...traits });
const idsOf = ({ groups }) => groups.map((group) => group.map(({ claim }) => claim.id));

test("the picture puts conflicting claims together, and has no lane for a judge", () => {
  const claims = [
    claimOf("A1", { conflicts: ["B1"] }),
    claimOf("A2"),
    claimOf("B1", { seats: ["elm"], conflicts: ["A1"] }),
  ];
  const dispute = disputeOf(claims, ["ash", "elm", "judge"]);
  expect(idsOf(dispute)).toEqual([["A1", "B1"], ["A2"]]);
  expect(dispute.seats).toEqual(["ash", "elm"]);
});

test("of many claims the picture draws those that were argued, and counts the rest", () => {
  const quiet = Array.from({ length: 100 }, (_, n) => claimOf(`A${n}`));
  const argued = claimOf("last", { moves: [{ seat: "elm", move: "attack" }] });
  const dispute = disputeOf([...quiet, argued], ["ash", "elm"]);
  expect(idsOf(dispute).at(-1)).toEqual(["last"]);
  expect([dispute.groups.length, dispute.more]).toEqual([8, 93]);
});

test("a seat that attacks and later concedes is drawn as conceding", () => {
  const moves = ["attack", "concede"].map((move) => ({ seat: "elm", move }));
  const [[exchange]] = disputeOf([claimOf("A1", { moves })], ["ash", "elm"]).groups;
  expect(exchange).toMatchObject({ held: ["ash"], attacked: [], conceded: ["elm"] });
});

test("highlighting keeps every character, and carries a comment across lines", () => {
  const code = "/* <a> &amp;\n'b' */\n\nif (a && b) say(\"c\");";
  for (const language of ["js", "no-such-language"]) {
    const lines = highlight(code, language).map((tokens) => tokens.map((t) => t.text).join(""));
    expect(lines.join("\n")).toBe(code);
  }
  expect(highlight(code, "js")[1]).toEqual([{ text: "'b' */", scope: "comment" }]);
});

test("the timeline of calls shows their cost, and cuts out a pause", async () => {
  const verdict = await panelVerdict(agreeing);
  const timings = [
    ["2026-03-14T09:00:00Z", 60],
    ["2026-03-14T09:00:20Z", 10],
    ["2026-03-15T12:00:00Z", 40],
  ];
  const cost = { usd: 0.25, basis: "estimated" };
  for (const [at, [sentAt, seconds]] of timings.entries()) {
    Object.assign(verdict.record.log[at], { sentAt, seconds, cost });
  }
  const html = await render(verdict, "html");
  const bars = [...html.matchAll(/margin-left:(\d+)\.00%;width:(\d+)\.00%/g)];
  expect(bars.map(([, start, length]) => `${start}+${length}`)).toEqual(["0+60", "20+10", "60+40"]);
  expect(html.split("$0.25 estimated")).toHaveLength(4);
});

test("a revision marks only the words that changed", () => {
  const texts = ["take the first address", "take the last address"];
  expect(renderToString(Revisions({ texts }))).toContain(
    "<span>take the </span><del>first</del><ins>last</ins><span> address</span>",
  );
});
