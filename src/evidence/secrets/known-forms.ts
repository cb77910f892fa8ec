import type { SecretLintRuleCreator as Rule } from "@secretlint/types";
import type { Secret, Span } from "./mask.ts";
import { isPlaceholder } from "./placeholder.ts";

type RuleContext = Parameters<Rule["create"]>[0];
type RuleSource = Parameters<NonNullable<ReturnType<Rule["create"]>["file"]>>[0];

/**
 * `filter-comments` lets a comment in the text turn masking off, and `gcp` opens files.
 * `privatekey` misses a key in a diff or an excerpt, so `findPrivateKeys` stands in for it.
 * `sendgrid` takes any member of a namespace `SG` for a key.
 */
const SKIPPED_RULES = /-(?:filter-comments|gcp|privatekey|sendgrid)$/;

/** What secretlint lacks, or knows in only some forms. A group, if there is one, is the secret. */
const OWN_RULES = [
  /\bAIza[\w-]{35}(?![\w-])/dg,
  /\bxai-[A-Za-z0-9]{60,200}\b/dg,
  /\bsk-or-v1-[0-9a-f]{64}\b/dg,
  /\bsk-(?:proj|svcacct|admin|ant-[a-z]{3,5}\d\d)-[\w-]{40,400}/dg,
  /\b[rs]k_live_[A-Za-z0-9]{24,200}\b/dg,
  /\bglpat-[\w-]{20,200}(?:\.\w{2}\.\w{9})?/dg,
  /\bhf_[A-Za-z0-9]{34}\b/dg,
  /secret_?access_?key[\s:=>]{1,20}([a-z\d/+]{40})(?![\w/+])/dgi,
  /\bSG\.[\w-]{22}\.[\w-]{43}/dg,
  /\b(?:sk-|gsk_)[A-Za-z0-9]{32,200}\b/dg,
  /\bAKIA[A-Z0-9]{16}\b(?<!EXAMPLE)/dg,
  /\bGOCSPX-[\w-]{28}/dg,
  /\bwhsec_[A-Za-z0-9]{32,200}\b/dg,
  /\bpypi-AgE[\w-]{50,400}/dg,
  /\bAGE-SECRET-KEY-1[A-Z0-9]{58}/dg,
  // The password of any address.
  /:\/\/[^\s:/@]{0,200}:(?![$<{*]|%(?![\da-f]{2}))([^\s/?#]{1,400})@/dgi,
];

/** The hints for these rules and secretlint's. */
export const FORM_HINTS = [
  "AIza|xai-|sk-[\\w-]{32}|AKIA|k_live_|glpat-|GOCSPX-|whsec_|pypi-AgE",
  String.raw`(hf_|gsk_|npm_|gh[pousr]_|github_pat_|lin_api_|shp[a-z]{2}_)\w{32}|ops_ey|SG\.[\w-]{22}`,
  String.raw`xox[a-z]-|xapp-|://([^\s:/]*:[^\s/]+@|hooks\.slack)|SECRET-KEY-|PRIVATE KEY`,
  "ccess_?[kK]ey|CCESS_?KEY",
];

/**
 * Read as spaces. The `n` of `\n` in JSON text, or the `m` that ends a terminal's colour, would hide
 * a key that follows it. A URL would run on through its closing quotation mark into the next string.
 */
const SYNTAX = /(?:\p{Cc}|\\u001b)\[[\d;]{0,30}m|\\(?:u[\da-fA-F]{4}|["bfnrt/])|["'`]/gu;
const URL_PASSWORD = /^([a-z:+]+\/\/[^:/]+:)([^@]+)@/i;
/** A web hook's address stays an address. */
const TOKEN = /^(https:\S+\/)?([\w+/=-]{20,})/;
const KEY_HEADER = /-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----/g;
const KEY_LINE = /[A-Za-z0-9/][A-Za-z0-9+/=]*/g;
const MOST_KEY_CHARS = 16_000;

/** Loads the rules, and returns a function that finds the secrets of a text, in any order. */
export async function loadScanner(): Promise<(text: string) => Secret[]> {
  const { rules } = await import("@secretlint/secretlint-rule-preset-recommend");
  const findKnownSecrets = runRules(rules.filter(({ meta }) => !SKIPPED_RULES.test(meta.id)));

  return (original) => {
    const text = original.replace(SYNTAX, ({ length }) => " ".repeat(length));
    const spans = [...findKnownSecrets(text), ...runOwnRules(text)];
    const real = spans.filter((span) => !isPlaceholder(text.slice(...span)));
    return [...real.map((span) => [span]), ...findPrivateKeys(text)];
  };
}

/**
 * Runs secretlint's rules without its core, whose profiler keeps a mark for every call and
 * searches them all on the next: that is quadratic over the thousands of texts of a run.
 */
function runRules(rules: readonly Rule[]): (text: string) => Span[] {
  let reports: { from: number; value: string }[] = [];
  const context: RuleContext = {
    sharedOptions: {},
    createTranslator: () => (id, data) => ({ message: "", messageId: String(id), data }),
    report({ range: [from, to], message }) {
      const values = Object.values(message.data ?? {}).map(String);
      const value = values.find(({ length }) => length === to - from);
      if (value) reports.push({ from, value });
    },
    ignore() {},
  };
  const handlers = rules.map((rule) => rule.create(context, {}));

  return (content) => {
    reports = [];
    const source = { content, filePath: "text.txt", ext: ".txt" } as RuleSource;
    for (const handler of handlers) handler.file?.(source);
    return reports.flatMap(({ from, value }) => narrow(content, from, value));
  };
}

/** A rule's range may start at the variable's name, or run on past the secret into code. */
function narrow(text: string, from: number, value: string): Span[] {
  const [, head = "", secret] = URL_PASSWORD.exec(value) ?? TOKEN.exec(value) ?? [];
  const start = text.indexOf(value, from) + head.length;
  return secret ? [[start, start + secret.length]] : [];
}

function runOwnRules(text: string): Span[] {
  return OWN_RULES.flatMap((rule) =>
    Array.from(text.matchAll(rule), ({ indices }) => indices?.at(-1) as Span),
  );
}

/** Takes only the base64 of each line, so that diff markers and quotation marks stay. */
function findPrivateKeys(text: string): Secret[] {
  return [...text.matchAll(KEY_HEADER)].flatMap((header) => {
    const start = header.index + header[0].length;
    const footer = text.indexOf("-----", start);
    const end = Math.min(footer < 0 ? text.length : footer, start + MOST_KEY_CHARS);
    const words = Array.from(
      text.slice(start, end).matchAll(KEY_LINE),
      (word): Span => [start + word.index, start + word.index + word[0].length],
    );

    const isFullLine = ([from, to]: Span) => to - from >= 40;
    const lines = words.filter(isFullLine);
    // Code that merely names the header has no key right after it.
    if (!lines[0] || lines[0][0] - start > 200) return [];

    const shortLastLine = words
      .slice(words.findLastIndex(isFullLine) + 1)
      .slice(0, 2)
      .find((word) => /^(?!\d+$).{4,}$/.test(text.slice(...word)));
    return [shortLastLine && end === footer ? [...lines, shortLastLine] : lines];
  });
}
