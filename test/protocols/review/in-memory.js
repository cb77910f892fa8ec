// The review protocol over a hearing in memory, so that its rules are tested with no process.
import { Trial } from "../../../dist/ledger/check.js";
import { review } from "../../../dist/protocols/review/review.js";
import { relayed, turnOf, withIds } from "../../support/script.js";

export const changed = { path: "src/auth.js", lines: "2", quote: 'role !== "banned"' };
export const untouched = { path: "src/tax.js", lines: "1", quote: "rate = 0.2" };
export const documented = { path: "docs/roles.md", lines: "1", quote: "Anyone may." };
export const misquoted = { ...changed, quote: "role !== 'banned'" };

const line2 = [{ first: 2, last: 2 }];
export const auth = {
  ...{ path: "src/auth.js", status: "modified", binary: false },
  lines: { removed: line2, added: line2 },
};

/** A check that prints `before` on the base and `after` with the change. Null is a crash. */
export function script(before, after, { flaw, fixed, ...named } = {}) {
  const text = JSON.stringify({ before, after, flaw, fixed });
  return { language: "node", script: text, expect: "true", otherwise: "false", ...named };
}

const runOf = (line) => ({
  ending: line === null ? "crashed" : "completed",
  exitCode: line === null ? 1 : 0,
  ...{ lastLine: line ?? "", stdout: line ?? "", stderr: "", sandboxed: true },
});

function trialOf({ script }) {
  const { before, after, flaw } = JSON.parse(script);
  return Trial.parse({
    ...runOf(after),
    base: runOf(before),
    flaw: flaw && { kind: flaw, runs: [] },
  });
}

const isReal = ({ quote }) => [changed, untouched, documented].some((real) => real.quote === quote);

/** Seats play `scripts`, as in `scripted`. A step that a seat has no answer for fails. */
export async function hear(scripts, { runChecks = true, files = [auth], ownChecks = [] } = {}) {
  const asked = [];
  const tryAsk = async ({ seat, step, material = "", schema }) => {
    const turn = asked.filter((call) => call.seat === seat && call.step === step).length;
    asked.push({ seat, step, material });
    const planned = turnOf(scripts[seat], step, turn);
    const answer = typeof planned === "function" ? planned(relayed(material), material) : planned;
    return answer && schema.parse(JSON.parse(withIds(answer, material)));
  };
  const all = (questions) => Promise.all(questions.map(tryAsk));
  const hearing = {
    seats: Object.keys(scripts).map((name) => ({ name, family: name })),
    ...{ roles: {}, ownChecks, tryAsk, askAll: all, tryAskAll: all },
    isAnswered: () => false,
    verify: async (cited) =>
      cited.map((c) => ({ ...c, status: isReal(c) ? "exact" : "misquoted" })),
    check: async (check) => (runChecks ? trialOf(check) : undefined),
    tryFix: async ([{ find }], check) =>
      find === "absent"
        ? { applies: false, why: "It is not there." }
        : { applies: true, patch: "diff", run: check && runOf(JSON.parse(check.script).fixed) },
    machine: async () => "",
    unseenBy: async () => [],
    read: async () => undefined,
    shuffle: (_, items) => [...items],
    blind: (_, words) => words,
    deviate() {},
    show() {},
  };
  return { ...(await review.hear(hearing, {}, { change: { description: "", files } })), asked };
}
