import { z } from "zod";
import type { Seat } from "../seats/seat.ts";

/** A kind of value that options take, however it is given. */
export interface Kind<Value = unknown> {
  schema: z.ZodType<Value>;
  /** What a bad value is told to be, as in "a whole number from 1". */
  wanted: string;
  /** The schema that an agent is shown: JSON only, and short. */
  json: z.ZodType;
  /** The value that texts stand for: those of a repeated flag, a config key or an Action's input. */
  read(texts: readonly string[]): unknown;
  isList?: boolean;
  choices?: readonly string[];
}

const last = (texts: readonly string[]) => texts.at(-1) ?? "";

export const text: Kind<string> = {
  schema: z.string(),
  wanted: "text",
  json: z.string(),
  read: last,
};

/** For a flag whose second value would silently replace the user's first. */
export const oneText: Kind<string> = {
  ...text,
  wanted: "one value, as it can be given only once",
  read: (texts) => (new Set(texts).size === 1 ? texts[0] : texts),
};

export const onOff: Kind<boolean> = {
  schema: z.boolean(),
  wanted: "true or false",
  json: z.boolean(),
  read: (texts) => z.stringbool().safeParse(last(texts).trim()).data ?? last(texts),
};

export function readNumber(typed: string): number | string {
  const digits = /^\$?(\d+\.?\d*|\.\d+)$/.exec(typed.trim())?.[1];
  return digits === undefined ? typed : Number(digits);
}

export function amount(wanted: string, schema = z.number().min(0)): Kind<number> {
  return { schema, wanted, json: z.number(), read: (texts) => readNumber(last(texts)) };
}

export function whole(least: number, most?: number): Kind<number> {
  const wanted = `a whole number from ${least}${most === undefined ? "" : ` to ${most}`}`;
  return amount(
    wanted,
    z
      .int()
      .min(least)
      .max(most ?? Number.MAX_SAFE_INTEGER),
  );
}

const letters = (name: unknown) =>
  String(name)
    .toLowerCase()
    .replace(/[\s_-]/g, "");

/** One of some words, in any letter case, with or without their dashes. */
export function oneOf<const Word extends string>(choices: readonly Word[]): Kind<Word> {
  const json = z.enum(choices);
  const meant = (typed: unknown) => choices.find((word) => letters(word) === letters(typed));
  const wanted = `one of ${choices.join(", ")}`;
  return { schema: z.preprocess(meant, json), wanted, json, read: last, choices };
}

export function listOf<Item>(item: Kind<Item>): Kind<readonly Item[]> {
  return {
    schema: z.array(item.schema),
    wanted: `a list, each ${item.wanted}`,
    json: z.array(item.json),
    read: (texts) => texts.map((one) => item.read([one])),
    isList: true,
  };
}

/** A list whose items hold no comma, so that one text may name several. */
export function commaListOf<Item>(item: Kind<Item>): Kind<Item[]> {
  const list = listOf(item);
  const split = (typed: string) => typed.split(",").flatMap((word) => word.trim() || []);
  return {
    ...list,
    schema: z.array(item.schema),
    read: (texts) => list.read(texts.flatMap(split)),
  };
}

/** Values by name. As text, each is `NAME=VALUE`. */
export function pairsOf<Item>(item: Kind<Item>): Kind<Readonly<Record<string, Item>>> {
  return {
    schema: z.record(z.string(), item.schema),
    wanted: "pairs written as NAME=VALUE, with each name once",
    json: z.record(z.string(), item.json),
    read(texts) {
      const pairs = texts.flatMap((typed) => {
        const [, name, value] = /^([^=]+)=(.+)$/s.exec(typed) ?? [];
        return name && value ? [[name.trim(), value.trim()]] : [];
      });
      const record = Object.fromEntries(pairs);
      return Object.keys(record).length === texts.length ? record : texts;
    },
    isList: true,
  };
}

/** A value that a program may also give as an object, which its reader checks. */
export function textOr<Data extends object>(wanted: string): Kind<string | Data> {
  const isGiven = (value: unknown) => typeof value === "string" || value === Object(value);
  return { ...text, schema: z.custom<string | Data>(isGiven), wanted };
}

/** A name, as on the command line, or a program's own seat. */
export type SeatChoice = string | Seat;

export const seat = textOr<Seat>("a seat's name, such as codex");
