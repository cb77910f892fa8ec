import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { findSandbox } from "../../evidence/checks/sandbox.ts";
import { ProtocolName } from "../../protocols/catalog.ts";
import { convene, type Result } from "../../runs/convene.ts";
import { dismiss } from "../../runs/dismiss.ts";
import type { ConveneOptions } from "../../runs/request.ts";
import { TribunalError } from "../../system/error.ts";
import { shipped } from "../../system/package.ts";
import { withScratch } from "../../system/scratch.ts";
import { StoredAnswers, storedSeat } from "./stored-seat.ts";
import { branchOfExample } from "./story.ts";

const examples = shipped("examples");

const Demo = z.object({
  protocol: ProtocolName,
  /** Options of the protocol's function. */
  options: z.record(z.string(), z.unknown()),
  /** Options that name a file beside the demo's own. */
  paths: z.record(z.string(), z.string()).default({}),
  /** Options that take a seat, such as `judge`. The seats that are left go to `seats`. */
  roles: z.record(z.string(), z.string()).default({}),
  seats: z.record(z.string(), StoredAnswers),
  /** For a review that follows another demo's: what the user did in between. */
  story: z
    .object({
      after: z.string(),
      patch: z.string(),
      dismiss: z.record(z.string(), z.string()),
      told: z.string(),
    })
    .optional(),
});

type Demo = z.infer<typeof Demo>;
type Given = Pick<ConveneOptions, "cwd" | "out" | "signal" | "onEvent">;

const STORED =
  "This is a demo: the seats' answers are stored examples, written by a model. The checking, counting and verdict are real.";

/** Runs the real engine over the example project, with stored answers in the seats. */
export async function demo(name: string, given: Given): Promise<Result> {
  const { story, ...last } = readDemo(name);
  if (!story) return play(last, given);

  const first = readDemo(story.after);
  return withScratch("demo", async (cwd) => {
    const branch = await branchOfExample(given.cwd ?? join(examples, "gatehouse"), cwd);
    await branch.push(join(examples, "demos", `${story.after}.patch`), "Cache token lookups");
    const options = { ...first.options, base: "main" };
    const earlier = await play({ ...first, options, paths: {} }, { cwd, signal: given.signal });
    if (earlier.state !== "finished") return earlier;

    for (const [id, because] of Object.entries(story.dismiss)) {
      await dismiss(earlier.run, id, because);
    }
    await branch.push(join(examples, "demos", story.patch), "Use the whole token as the key");
    await branch.rebase();
    return play(last, { ...given, cwd }, `${STORED} ${story.told}`);
  });
}

async function play(stored: Demo, given: Given, caveat = STORED): Promise<Result> {
  const { protocol, options, paths, roles, seats } = stored;
  const seatFor = (seat: string) => storedSeat(seat, seats[seat] ?? {});
  const officers = Object.values(roles);
  return convene(protocol, {
    ...options,
    ...Object.fromEntries(
      Object.entries(paths).map(([key, file]) => [key, join(examples, "demos", file)]),
    ),
    ...Object.fromEntries(Object.entries(roles).map(([role, seat]) => [role, seatFor(seat)])),
    seats: Object.keys(seats)
      .filter((seat) => !officers.includes(seat))
      .map(seatFor),
    ...given,
    cwd: given.cwd ?? join(examples, "gatehouse"),
    // The scripts ship with Tribunal, so they may run where there is no sandbox.
    runChecks: true,
    sandbox: (await findSandbox(process.env)).works,
    caveat,
    demo: true,
  });
}

function readDemo(name: string): Demo {
  const folder = join(examples, "demos");
  const names = readdirSync(folder).flatMap((file) => /^(.+)\.json$/.exec(file)?.[1] ?? []);
  if (!names.includes(name)) {
    throw new TribunalError(
      "usage",
      `There is no demo "${name}".`,
      `Try one of: ${names.join(", ")}.`,
    );
  }
  return Demo.parse(JSON.parse(readFileSync(join(folder, `${name}.json`), "utf8")));
}
