import { scratch } from "./scratch.js";
import { relayed, turnOf, withIds } from "./script.js";
import { linkTools } from "./tools.js";

/**
 * A seat in this process that plays a script. An answer is an object (see `withIds`), raw text, a
 * failure such as `{ kind: "quota", message }`, or a function of the request that gives one.
 * Its family is its name unless given, and `requests` keeps all that it was asked.
 */
export function scripted(name, script, traits = {}) {
  const requests = [];
  return {
    name,
    family: name,
    ...traits,
    requests,
    async ask(request) {
      const { step, prompt } = request;
      const planned = turnOf(script, step, requests.filter((r) => r.step === step).length);
      requests.push(request);
      const answer =
        typeof planned === "function"
          ? await planned({ ...request, claims: relayed(prompt) })
          : planned;
      if (answer === undefined) throw new Error(`${name} has no ${step} answer.`);
      if (answer.kind && (answer.message || answer.text !== undefined)) return answer;
      return {
        kind: "answer",
        text: typeof answer === "string" ? answer : withIds(answer, prompt),
      };
    },
  };
}

/** An environment with a store of its own, in which no vendor CLI or key can be found. */
export function isolated() {
  const home = scratch();
  return { HOME: home, TRIBUNAL_HOME: `${home}/store`, PATH: linkTools(`${home}/bin`) };
}
