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

const drawn = ["relayedAs", "order"];

/** A verdict without what differs between two runs of the same answers: its record, and its draws. */
export function substanceOf({ run, record, calls, deviations, ...ruling }) {
  return JSON.parse(JSON.stringify(ruling, (key, value) => (drawn.includes(key) ? 0 : value)));
}
