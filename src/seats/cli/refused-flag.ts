import type { CliExit } from "./run-cli.ts";

const complaint =
  /(?:unknown|unexpected) (?:option|argument|feature flag|configuration field)s?:? ['"`]?([\w.-]+)/i;

/** The flag or setting that a CLI turned down at its start, if that is why it ended. */
export function refusedFlag({ code, stdout, stderr, args }: CliExit): string | undefined {
  const hasStarted = /^[[{]/.test(stdout);
  if (!code || hasStarted) return undefined;

  const flags = args.flatMap((arg) => /^--[\w-]+/.exec(arg) ?? []);
  const named = complaint.exec(stderr)?.[1];
  if (named) return flags.find((flag) => flag === `--${named}`) ?? named;
  // opencode only prints its help.
  if (!/^Options:$/m.test(stderr)) return undefined;
  return flags.find((flag) => !stderr.includes(flag)) ?? "the flags that Tribunal passes";
}
