import { TribunalError } from "../dist/system/error.js";

/** These inputs are the flags of the same name. */
const valued = ["fail-on", "context", "brief", "config", "max-cost", "max-calls", "timeout"];
const switches = ["run-checks", "use-api-keys"];

/** The arguments of `tribunal review`. Each value is bound to its flag, so none can become one. */
export function reviewFlags(inputs, env) {
  const seats = listOf(inputs.seats);
  if (seats.length === 0) {
    // Else a pull request's own tribunal.yaml would choose who reviews it.
    const next = "Name two, as in openai:MODEL anthropic:MODEL.";
    throw new TribunalError("usage", "The input seats is empty.", next);
  }
  const base = inputs.base.trim() || (env.GITHUB_BASE_REF && `origin/${env.GITHUB_BASE_REF}`);
  if (!base) {
    const problem = "This event is no pull request, so the change has no base.";
    throw new TribunalError("usage", problem, "Name a commit in the input base.");
  }

  const values = { ...inputs, "fail-on": listOf(inputs["fail-on"]).join(",") };
  return [
    `--base=${base}`,
    ...seats.map((seat) => `--seat=${seat}`),
    ...valued
      .filter((name) => values[name].trim())
      .map((name) => `--${name}=${values[name].trim()}`),
    ...switches.filter((name) => isOn(inputs, name)).map((name) => `--${name}`),
    // A lone dash would name stdin.
    ...(/[^\s-]/.test(inputs.question) ? ["--", inputs.question] : []),
  ];
}

export function isOn(inputs, name) {
  const word = inputs[name].trim().toLowerCase();
  if (word === "true" || word === "false") return word === "true";
  throw new TribunalError("usage", `The input ${name} is "${word}".`, "Give true or false.");
}

const listOf = (text) => text.split(/[\s,]+/).filter(Boolean);
