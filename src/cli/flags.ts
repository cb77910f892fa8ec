import { type Command, Option as Flag } from "commander";
import { deliveryOptions } from "../options/common.ts";
import { oneOf, onOff } from "../options/kinds.ts";
import {
  checkOptions,
  type Given,
  helpOf,
  type Option,
  type Options,
  refuseTogether,
} from "../options/option.ts";
import { formats } from "../report/formats.ts";

export const jsonFlag = {
  json: { ...onOff, flag: "--json", group: "Output:", help: "print one JSON value" },
} satisfies Options;

export const outputFlags = {
  ...jsonFlag,
  format: {
    ...oneOf(formats),
    flag: "--format <format>",
    group: "Output:",
    help: "how to print the verdict",
  },
  failOn: deliveryOptions.failOn,
} satisfies Options;

export const yesFlag = {
  yes: {
    ...onOff,
    flag: "-y, --yes",
    group: "Limits and permissions:",
    help: "agree to send the material, without being asked",
  },
} satisfies Options;

export type OutputFlags = Given<typeof outputFlags>;

/**
 * Gives a command a flag for each option that declares one, and calls `action` with their checked
 * values and the arguments that the command already had.
 */
export function withFlags<Declared extends Options>(
  command: Command,
  options: Declared,
  action: (given: Given<Declared>, ...args: never[]) => unknown,
): void {
  // In the order of the flags' declaration, wherever they stand on the command line.
  const typed: [key: string, texts: string[]][] = [];
  const positions = new Map<string, number>();

  for (const [key, option] of Object.entries(options)) {
    const { flag, isList, choices, aliases = [], group = "Options:" } = option;
    const help = isList ? `${option.help} (repeat)` : helpOf(option);
    if (flag?.startsWith("[")) {
      positions.set(key, command.registeredArguments.length);
      command.argument(flag, help);
    }
    const own = flag?.startsWith("-") ? [{ flag, help, means: undefined }] : [];
    for (const { flag, help, means } of [...own, ...aliases]) {
      const added = new Flag(flag, help).helpGroup(group);
      // Only to be listed: the option itself checks the value, in any letter case.
      if (added.required) added.argChoices = choices && [...choices];
      const texts: string[] = [];
      typed.push([key, texts]);
      command.addOption(added).on(`option:${added.name()}`, (text?: string) => {
        texts.push(text ?? means ?? String(!added.negate));
      });
    }
  }

  command.action(async () => {
    for (const [key, at] of positions) typed.unshift([key, command.args.slice(at, at + 1)]);
    const values = Object.entries(options).map(([key, { read }]) => {
      const texts = typed.flatMap(([name, some]) => (name === key ? some : []));
      return [key, texts.length > 0 ? read(texts) : undefined];
    });
    const given = checkOptions(options, Object.fromEntries(values), nameOf);
    const { json, format }: OutputFlags = given;
    refuseTogether({ "--json": json, "--format": format }, "Give one of them.");
    await action(given, ...(command.processedArgs as never[]));
  });
}

function nameOf(key: string, { flag = key }: Option): string {
  return /--[\w-]+/.exec(flag)?.[0] ?? `The ${flag.replace(/[[\]]/g, "")}`;
}
