import { parseDocument, stringify, visit } from "yaml";
import { messageOf, TribunalError } from "../system/error.ts";
import { suggest } from "../system/suggest.ts";
import type { BriefInput, Criterion } from "./brief.ts";
import { isWeight, parseCriterion, parseWeight } from "./criterion.ts";
import { fieldNamed, headings } from "./headings.ts";
import { DISQUALIFIER, disqualifierOf, isFilled, readRow } from "./lists.ts";
import { withLetteredOptions } from "./questions.ts";

/** YAML's failsafe schema keeps every scalar as typed: `4.10` and `no` stay text. */
type Value = string | null | Value[] | Map<Value, Value>;

/** Reads YAML, and so JSON. `label` names the file in errors. */
export function briefFromData(text: string, label: string): BriefInput {
  const data = readData(text, label);
  if (typeof data === "string") return { question: text };
  if (!(data instanceof Map)) {
    const next = 'Start it with "question:" and the question.';
    throw new TribunalError("input", `${label} has no keys.`, next);
  }

  const brief: BriefInput = {};
  const disqualifiers: string[] = [];
  for (const [typed, value] of data) {
    const key = textOf(typed);
    const field = /^title$/i.test(key) ? "title" : fieldNamed(key);
    if (key === "openOptions") brief.openOptions = value === "true";
    if (key === "$schema" || key === "openOptions") continue;
    if (!field) throw unknownKey(label, key, [...headings.keys(), "title"]);
    if (field in brief) {
      const problem = `${label} gives "${field}" twice, the second time as "${key}".`;
      throw new TribunalError("input", problem, "Put the two under one key.");
    }
    if (!value) continue;
    if (field === "criteria") {
      brief.criteria = criteriaOf(value, label).map(({ disqualifier = "", ...criterion }) => {
        if (isFilled(disqualifier))
          disqualifiers.push(disqualifierOf(disqualifier, criterion.name));
        return criterion;
      });
    } else if (field === "question" && Array.isArray(value)) brief.question = numbered(value);
    else if (field === "options") brief.options = rowOf(value) ?? itemsOf(value);
    else if (field === "constraints") brief.constraints = itemsOf(value);
    else brief[field] = textOf(value);
  }
  if (disqualifiers.length > 0)
    brief.constraints = [...(brief.constraints ?? []), ...disqualifiers];
  return withLetteredOptions(brief, brief.question);
}

function numbered(questions: Value[]): string {
  const lines = questions.map((question) => lineOf(question).replace(/^Q\d+[.:)] /, ""));
  return lines.map((line, at) => (lines.length > 1 ? `Q${at + 1}. ${line}` : line)).join("\n");
}

function readData(text: string, label: string): Value {
  const document = parseDocument(text, { schema: "failsafe" });
  visit(document, {
    Scalar(place, node) {
      if (node.type !== "PLAIN") return;
      if (node.comment && /^\d/.test(node.comment)) {
        const problem = `${label} has "#${node.comment}", which YAML drops as a comment.`;
        throw new TribunalError("input", problem, "Put that whole value in quotes.");
      }
      if (place === "value" && (node.value === "null" || node.value === "~")) node.value = null;
    },
  });
  try {
    if (document.errors[0]) throw document.errors[0];
    return document.toJS({ mapAsMap: true });
  } catch (cause) {
    const reason = messageOf(cause).replace(/:?\n.*/s, "");
    const next = 'Mend that line. Text that holds ": " needs quotes.';
    throw new TribunalError("input", `${label} cannot be read: ${reason}.`, next, { cause });
  }
}

function textOf(value: Value | undefined): string {
  if (typeof value === "string") return value;
  if (Array.isArray(value)) return value.map((item) => `- ${lineOf(item)}`).join("\n");
  return value ? stringify(value, { schema: "failsafe", lineWidth: 0 }) : "";
}

/** `- Postgres: mature` is a map to YAML, and one line of text to its writer. */
function lineOf(value: Value): string {
  if (Array.isArray(value)) return value.map(lineOf).join(", ");
  return value instanceof Map ? itemsOf(value).join("; ") : (value ?? "");
}

const rowOf = (value: Value) => (typeof value === "string" ? readRow(value)?.items : undefined);

function itemsOf(value: Value): string[] {
  if (Array.isArray(value)) return value.map(lineOf);
  if (value instanceof Map) {
    return [...value].map((pair) => pair.map(lineOf).filter(Boolean).join(": "));
  }
  const lines = (value ?? "").split("\n").filter((line) => line.trim());
  return lines.map((line) => line.replace(/^\s*[-*] /, ""));
}

type Row = Criterion & { disqualifier?: string };

function criteriaOf(value: Value, label: string): Row[] {
  if (Array.isArray(value)) return value.flatMap((item) => criteriaOf(item, label));
  if (!(value instanceof Map)) return itemsOf(value).map(parseCriterion);
  if ([...value.keys()].some((key) => /^(?:name|criterion|weight)$/i.test(lineOf(key)))) {
    return [criterionOf(value, label)];
  }
  return [...value].map(([key, detail]) => {
    if (detail instanceof Map) return criterionOf(new Map([["name", key], ...detail]), label);
    const [name, text] = [lineOf(key), lineOf(detail)];
    if (isWeight(text)) return { name, weight: parseWeight(text, name) };
    return { name, description: text };
  });
}

function criterionOf(entries: Map<Value, Value>, label: string): Row {
  const fields = { name: "", weight: "", description: "", disqualifier: "" };
  for (const [typed, value] of entries) {
    const written = lineOf(typed).toLowerCase().replace("criterion", "name");
    const key = DISQUALIFIER.test(written) ? "disqualifier" : written;
    if (key !== "name" && key !== "weight" && key !== "description" && key !== "disqualifier") {
      throw unknownKey(label, lineOf(typed), Object.keys(fields));
    }
    fields[key] = lineOf(value);
  }
  const { name, weight, description, disqualifier } = fields;
  return {
    name,
    disqualifier,
    ...(weight && { weight: parseWeight(weight, name) }),
    ...(description && { description }),
  };
}

function unknownKey(label: string, key: string, valid: string[]): TribunalError {
  return new TribunalError("input", `${label} has the unknown key "${key}".`, suggest(key, valid));
}
