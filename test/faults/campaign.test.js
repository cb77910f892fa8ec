import fc from "fast-check";
import pLimit from "p-limit";
import { expect, test } from "vitest";
import { substanceOf } from "../support/hearing.js";
import { living } from "../support/processes.js";
import { scenarios } from "../support/scenarios.js";
import { endure } from "./endure.js";

const total = Number(process.env.TRIBUNAL_FAULT_RUNS ?? 1000);
const names = Object.keys(scenarios);

const fault = fc.oneof(
  { arbitrary: fc.constant(null), weight: 20 },
  { arbitrary: fc.constantFrom("kill", "quota", "garbage", "cut"), weight: 8 },
  { arbitrary: fc.constant("hang"), weight: 1 },
);
const faults = fc.array(fault, { minLength: 3, maxLength: 3 });

/** `killAt` is a share of the undisturbed run's time, so kills also land between calls. */
const plan = fc
  .record({
    faults: fc.record({ ash: faults, elm: faults }),
    killAt: fc.option(
      fc.integer({ min: 30, max: 110 }).map((percent) => percent / 100),
      { freq: 2 },
    ),
  })
  .filter(({ faults: { ash, elm }, killAt }) => killAt || [...ash, ...elm].some(Boolean));

test.each(names)(
  "%s comes through kills, hangs, garbage and quotas",
  { timeout: 0 },
  async (name) => {
    const scenario = scenarios[name];
    const seed = names.indexOf(name);
    const plans = fc.sample(fc.noBias(plan), {
      seed,
      numRuns: Math.floor((total + seed) / names.length),
    });
    const calm = await endure(scenario);

    // A clerk that fails is a deviation by the rules, and that verdict is then the one to match.
    const { ash } = scenario.scripts;
    const clerkless = ash.clerk && { ...scenario.scripts, ash: { ...ash, clerk: {} } };
    const withoutClerk = clerkless && (await endure({ ...scenario, scripts: clerkless }));

    const limit = pLimit(3);
    const attempt = async ({ faults, killAt }) => {
      const run = await endure(scenario, { faults, killAfterMs: killAt && killAt * calm.ms * 2 });
      const lostClerk = run.verdict.deviations.some(({ kind }) => kind === "clerk-failed");
      const expected = (lostClerk ? withoutClerk : calm).verdict;
      const why = JSON.stringify({ faults, killAt });
      expect(substanceOf(run.verdict), why).toEqual(substanceOf(expected));
      expect(run.repeated, why).toEqual([]);
      expect(run.snapshots, why).toEqual([]);
      await expect.poll(() => living(run.pids), { message: why }).toEqual([]);
      return run.stops;
    };
    const stops = await Promise.all(plans.map((drawn) => limit(attempt, drawn)));

    const counts = {};
    for (const stop of stops.flat()) counts[stop] = (counts[stop] ?? 0) + 1;
    console.log(`${name}: ${plans.length} runs, stopped by`, counts);
    expect(stops.flat().length).toBeGreaterThan(0);
  },
);
