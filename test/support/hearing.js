import { answer, panel, resume } from "../../dist/index.js";
import { cart } from "./panel.js";
import { scratch } from "./scratch.js";
import { isolated, scripted } from "./seats.js";

/**
 * Runs a protocol in this process, with a scripted seat for each script. `traits` are the seats'
 * by name, such as a family. It gives the result, the seats by name, and how to go on.
 */
export async function hold(scripts, { protocol = panel, traits = {}, ...options } = {}) {
  const { env = isolated(), cwd = scratch(cart) } = options;
  const entries = Object.entries(scripts).map(([name, steps]) => [
    name,
    scripted(name, steps, traits[name]),
  ]);
  const seats = entries.map(([, seat]) => seat);
  const question = "Should small carts ship free?";
  const result = await protocol({ question, seats, ...options, env, cwd });
  return {
    result,
    env,
    cwd,
    seats: Object.fromEntries(entries),
    folder: `${env.TRIBUNAL_HOME}/runs/${result.run}`,
    snapshot: `${env.TRIBUNAL_HOME}/snapshots/${result.run}`,
    resume: (more) => resume(result.run, { env, seats, ...more }),
    answer: (text, more) => answer(result.run, text, { env, seats, ...more }),
  };
}

export const verdictOf = async (scripts, options) => (await hold(scripts, options)).result;

export const steps = (seat) => seat.requests.map(({ step }) => step);

export const promptOf = (seat, step) => seat.requests.find((r) => r.step === step).prompt;

const drawn = ["relayedAs", "run", "firstRun", "order", "at"];

/** A verdict without what differs between two runs of the same answers: its record, and its draws. */
export function substanceOf({ run, parent, record, calls, deviations, ...ruling }) {
  // A commit's id depends on the second in which the test made it.
  const isCommit = (key, value) => ["commit", "base"].includes(key) && typeof value === "string";
  const steady = (key, value) => (drawn.includes(key) || isCommit(key, value) ? 0 : value);
  return JSON.parse(JSON.stringify(ruling, steady));
}
