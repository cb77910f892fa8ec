import { existsSync, readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { listRuns, render, resume } from "../../dist/index.js";
import { hold, steps } from "../support/hearing.js";
import { agreeing, claim, differing, moves, position } from "../support/panel.js";
import { scripted } from "../support/seats.js";

const spent = { kind: "quota", message: "You have hit your weekly limit." };
const kinds = ({ deviations }) => deviations.map(({ kind }) => kind);

test("--drop goes on without a seat, and the verdict keeps what it had claimed", async () => {
  const run = await hold({
    ash: { ...agreeing.ash, "cross-examination": spent },
    elm: { ...agreeing.elm, "cross-examination": spent },
    oak: { position: position("yes", claim("The fee is fair.")), "cross-examination": spent },
  });
  const verdict = await run.resume({ drop: ["oak"] });
  expect(verdict.outcome).toBe("dont");
  expect(verdict.deviations).toContainEqual(
    expect.objectContaining({ kind: "dropped", seat: "oak" }),
  );
  expect(await render(verdict, "terminal")).toContain("Set aside with oak: The fee is fair.");
});

test("--drop cannot leave fewer than two families, or name a stranger", async () => {
  const run = await hold({ ...agreeing, elm: { position: spent } });
  await expect(run.resume({ drop: ["elm"] })).rejects.toThrow("would have 1");
  await expect(run.resume({ drop: ["yew"] })).rejects.toThrow("no seat yew");
});

test("--replace seats another, which starts blind from the first round", async () => {
  const run = await hold({ ...differing, elm: { ...differing.elm, "cross-examination": spent } });
  const yew = scripted("yew", differing.elm);
  const verdict = await run.resume({ replace: { elm: yew } });
  expect(steps(yew)).toEqual(["position", "cross-examination"]);
  expect(yew.requests[0].prompt).toBe(run.seats.elm.requests[0].prompt);
  expect(steps(run.seats.ash).filter((step) => step === "position")).toHaveLength(1);
  expect(kinds(verdict)).toEqual(["failed-call", "replaced"]);
});

test("--wait asks again only after the reset time", async () => {
  let resetsAt;
  const limited = () => {
    resetsAt ??= new Date(Date.now() + 700).toISOString();
    return Date.now() < Date.parse(resetsAt) ? { ...spent, resetsAt } : agreeing.elm.position;
  };
  const run = await hold({ ...agreeing, elm: { position: limited } });
  expect(run.result.failures).toMatchObject([{ kind: "quota", resetsAt }]);
  expect(kinds(await run.resume({ wait: true }))).toEqual(["failed-call", "waited"]);
});

test("an abort signal interrupts a run, and what had finished is kept", async () => {
  const stop = new AbortController();
  const events = [];
  const hangs = ({ signal }) =>
    new Promise((_, reject) => signal.addEventListener("abort", reject));
  const run = await hold(
    { ...agreeing, elm: { position: [hangs, agreeing.elm.position] } },
    {
      signal: stop.signal,
      onEvent({ type }) {
        events.push(type);
        if (type === "answered") stop.abort();
      },
    },
  );
  expect(run.result.state).toBe("interrupted");
  expect(events).toEqual(["started", "sent", "sent", "answered", "interrupted"]);
  expect((await run.resume()).outcome).toBe("dont");
  expect(steps(run.seats.ash)).toEqual(["position", "clerk"]);
});

test("one process holds a run at a time", async () => {
  let refusal;
  const resuming = async () => {
    refusal = await run.resume().catch((error) => error);
    return agreeing.elm.position;
  };
  const run = await hold({ ...agreeing, elm: { position: [spent, resuming] } });
  expect((await run.resume()).outcome).toBe("dont");
  expect(refusal).toMatchObject({ code: "busy" });
});

test("a run with the caller's own seats asks for them again", async () => {
  const { result, env } = await hold({ ...agreeing, elm: { position: spent } });
  expect((await resume(result.run, { env })).failures[0].next).toContain("passing the seat");
});

test("a snapshot goes after a week, and the verdict says that another was taken", async () => {
  const run = await hold({ ...agreeing, elm: { position: [spent, agreeing.elm.position] } });
  const old = new Date(Date.now() - 8 * 24 * 3_600_000);
  for (const name of ["journal.jsonl", "case.json"]) utimesSync(join(run.folder, name), old, old);
  expect(existsSync(run.snapshot)).toBe(true);
  await hold(agreeing, { env: run.env });
  expect(existsSync(run.snapshot)).toBe(false);
  expect(kinds(await run.resume())).toContain("new-snapshot");
});

describe("manual seats", () => {
  const byHand = (options) => {
    const seats = [scripted("ash", differing.ash), "manual:chatgpt"];
    return hold({}, { seats, ...options }).then((run) => ({
      ...run,
      answer: (text) => run.answer(text, { seats: [seats[0]] }),
    }));
  };

  test("pause with a prompt that holds the named files, and go on with each answer", async () => {
    const run = await byHand({ files: ["src/cart.js"] });
    const [{ kind, prompt }] = run.result.failures;
    expect(kind).toBe("waiting");
    expect(readFileSync(prompt, "utf8")).toContain("if (sum < 100)");

    const next = await run.answer(
      `Sure!\n\`\`\`json\n${JSON.stringify(differing.elm.position)}\n\`\`\``,
    );
    const [, id] = /"id":"(k\d)","claim":"The fee is fair/.exec(
      readFileSync(next.failures[0].prompt),
    );
    const attacking = { ...moves("no"), responses: [{ id, move: "attack", reason: "No." }] };
    const verdict = await run.answer(JSON.stringify(attacking));
    expect(verdict).toMatchObject({ outcome: "human-call", calls: 5, deviations: [] });
    expect(await render(verdict, "markdown")).toContain("as reported by the user");
  });

  test("an answer that does not fit is refused, and changes nothing", async () => {
    const run = await byHand();
    await expect(run.answer("I think no.")).rejects.toThrow("The reply has no JSON");
    expect(await listRuns({ env: run.env })).toMatchObject([{ state: "paused" }]);
    expect((await run.answer(JSON.stringify(differing.elm.position))).calls).toBe(5);
  });
});
