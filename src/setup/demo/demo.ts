import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import { findSandbox } from "../../evidence/checks/sandbox.ts";
import { ProtocolName } from "../../protocols/catalog.ts";
import { convene, type Result } from "../../runs/convene.ts";

import type { ConveneOptions } from "../../runs/request.ts";
import { TribunalError } from "../../system/error.ts";
import { shipped } from "../../system/package.ts";
import { StoredAnswers, storedSeat } from "./stored-seat.ts";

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
});

const STORED =
  "This is a demo: the seats' answers are stored examples, written by a model. The checking, counting and verdict are real.";

/** Runs the real engine over the example project, with stored answers in the seats. */
export async function demo(
  name: string,
  given: Pick<ConveneOptions, "cwd" | "out" | "signal" | "onEvent">,
): Promise<Result> {
  const { protocol, options, paths, roles, seats } = readDemo(name);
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
    caveat: STORED,
    demo: true,
  });
}

function readDemo(name: string): z.infer<typeof Demo> {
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
