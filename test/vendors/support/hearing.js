import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { listRunIds, placeOf, storeFolder } from "../../../src/hearing/store.ts";
import { turnOf, withIds } from "../../support/script.js";
import { machine } from "./machine.js";
import { profiles } from "./profiles.js";

/** An API seat on the mock, of a family that no CLI's profile has. */
export const API_SEAT = "ollama:llama3";

/**
 * A `machine` whose mock plays a script for each CLI, and for `ollama`, through whole runs. A
 * script is that of `scripted` in test/support/seats.js; a planned `{ mock }` is a reply of
 * `mockApi`, and `toolCalls(snapshot)` gives calls to make before the first round's answer.
 * `refuse(request)` may give the reply in place of any script.
 * Each request gets its `step`, and the `schema` and `answer` of that step.
 */
export async function hearing(context, { scripts, files, toolCalls = {}, refuse }) {
  const clis = Object.keys(scripts).filter((name) => name !== "ollama");

  const script = async (request) => {
    const refused = refuse?.(request);
    if (refused) return refused;
    const smoke = smokeReply(request);
    if (smoke) return smoke;
    const { caller, toolResults } = request;
    const call = callBehind(request, storeFolder(made.env));
    if (!call) return refusal("The request holds no whole prompt that Tribunal sent.");

    const { step, prompt, turn, snapshot } = call;
    request.step = step;
    const toolCall =
      step === "position" && (await toolCalls[caller]?.(snapshot))?.[toolResults.length];
    if (toolCall) return toolCall;
    const planned = turnOf(scripts[caller], step, turn);
    if (!planned) return refusal(`${caller} has no ${step} answer.`);
    if (planned.mock) return planned.mock;
    const schema = JSON.parse(prompt.split("\n").findLast((line) => line.startsWith('{"type"')));
    const answer = inFull(JSON.parse(withIds(planned, prompt)), schema);
    Object.assign(request, { schema, answer });
    return answering(request, answer);
  };

  const made = await machine(context, { clis, script, files });
  const requestsOf = (caller, step) =>
    made.requests.filter((one) => one.caller === caller && (!step || one.step === step));
  return { ...made, requestsOf };
}

/** What a model does in the smoke test. A CLI's model must first read the sum from a file. */
export function smokeReply(request) {
  const { caller, text, toolResults } = request;
  if (!text.includes("test of the connection")) return undefined;
  request.step = "smoke-test";
  const [, a, b] = /What is (\d+) \+ (\d+)/.exec(text) ?? [];
  if (a || toolResults.length > 0)
    return answering(request, { sum: Number(a ?? 0) + Number(b ?? 0) });
  const folder = /files are in (\S+), not in your working folder/.exec(text)?.[1] ?? ".";
  return profiles[caller].read(join(folder, /Read the file (\S+),/.exec(text)[1]));
}

/** Claude Code takes its answer as a tool call, and holds that against the schema itself. */
export function answering({ tools }, answer) {
  const tool = tools.find((name) => name === "StructuredOutput");
  return tool ? { tool, args: answer } : { text: JSON.stringify(answer) };
}

/** A script may leave out an empty field, which a model that is held to the schema cannot. */
function inFull(value, { properties, items }) {
  if (Array.isArray(value) && items) return value.map((item) => inFull(item, items));
  if (!value || !properties) return value;
  const fields = Object.entries(properties).map(([name, field]) => {
    const empty = { array: [], boolean: false }[field.type] ?? null;
    return [name, inFull(value[name] ?? empty, field)];
  });
  return Object.fromEntries(fields);
}

const refusal = (message) => ({ status: 400, body: { error: { message } } });

/** Nothing in a request names the step, so it is looked up in the journal by its prompt. */
function callBehind({ caller, text }, store) {
  const { folder, snapshot } = placeOf(store, listRunIds(store)[0]);
  const read = (name) => readFileSync(join(folder, name), "utf8");
  const events = read("journal.jsonl").split("\n").slice(0, -1).map(JSON.parse);
  const sent = events
    .filter(({ type, seat }) => type === "sent" && seat.split(":")[0] === caller)
    .map((event) => ({ ...event, prompt: read(`${event.call}.prompt.md`) }));

  const plain = (words) => words.replaceAll("\\u0040", "@").trim();
  const call = sent.findLast(({ prompt }) => plain(text).includes(plain(prompt)));
  const turn = sent.filter(({ step }) => step === call?.step).indexOf(call);
  return call && { ...call, turn, snapshot: join(snapshot, "project") };
}

/** The files below a folder, with their contents. */
export function contentsOf(folder) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true });
  const paths = entries.filter((e) => e.isFile()).map((e) => join(e.parentPath, e.name));
  return Object.fromEntries(paths.map((path) => [path, readFileSync(path, "utf8")]));
}
