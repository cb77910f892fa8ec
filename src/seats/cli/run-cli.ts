import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { realPath } from "../../system/paths.ts";
import type { Exit } from "../../system/process.ts";
import type { Tariff } from "../cost.ts";
import { runSeatProgram, withCallFolder } from "../program.ts";
import type { SeatFailure, SeatRequest } from "../seat.ts";
import { followFile } from "./follow-file.ts";
import { lend } from "./lend.ts";
import type { ReadyCli } from "./ready.ts";
import { inHome } from "./settings-file.ts";
import { type Call, START_FOLDER, type Vendor } from "./vendor.ts";
import { watch } from "./watch.ts";

export interface CliLaunch extends ReadyCli, Pick<Call, "model" | "effort" | "maxUsd"> {
  vendor: Vendor;
  tariff?: Tariff;
}

export interface CliExit extends Exit {
  args: string[];
  log: string;
  /** The last failed attempt, unless the CLI has made progress since. */
  trouble?: SeatFailure;
}

/** Runs a CLI once, and stops it as soon as its output shows that it will not succeed. */
export function runCli(launch: CliLaunch, request: SeatRequest): Promise<CliExit> {
  const { vendor, launcher, setup, enclose } = launch;

  return withCallFolder(async (folder) => {
    const call = callFor(launch, request, folder);
    const { input, log, files = {}, ...invocation } = vendor.invoke(call);
    const cwd = vendor.startsOutside ? join(folder, START_FOLDER) : call.snapshot;
    await mkdir(call.home);
    if (vendor.startsOutside) await mkdir(cwd);
    for (const [path, content] of Object.entries(files)) {
      await mkdir(dirname(path), { recursive: true });
      await writeFile(path, content);
    }

    const args = [...invocation.args, ...(setup.settings.args ?? [])];
    const start = { command: launcher, args, cwd, env: { ...setup.env, ...invocation.env } };
    const { signal, see, trouble } = watch(launch, request);
    const running = lend(setup.settings.lent ?? {}, call.home, () =>
      runSeatProgram({
        ...(enclose?.(start, call) ?? start),
        input,
        signal,
        onSpawn: request.onSpawn,
        onLine: see,
      }),
    );
    const logged = log ? await followFile(log, running, (line) => see(line, "log")) : "";
    const exit = await running;

    const wasStopped = exit.ending === "aborted" && !request.signal.aborted;
    const ending = wasStopped ? "stopped" : exit.ending;
    return { ...exit, ending, args, log: logged, trouble: trouble() };
  });
}

function callFor(launch: CliLaunch, request: SeatRequest, folder: string): Call {
  const { vendor, setup, model, effort, maxUsd } = launch;
  return {
    prompt: promptFor(vendor, request),
    // Claude Code refuses the newer drafts by name.
    schema: JSON.stringify({ ...request.schema, $schema: undefined }),
    snapshot: request.cwd,
    reads: request.reads,
    model,
    effort,
    maxUsd,
    settings: setup.settings,
    apart: [inHome(setup.env), ...(request.apart ?? [])].flatMap((path) => realPath(path) ?? []),
    folder,
    home: join(folder, "home"),
  };
}

/** Notes go last, so that the start of the prompt still hits the vendor's cache. */
function promptFor(vendor: Vendor, { prompt, cwd, reads }: SeatRequest): string {
  const place =
    `The project's files are in ${cwd}, not in your working folder. ` +
    "Give your tools absolute paths within it, and cite paths relative to it.";
  const whole = vendor.startsOutside && reads ? `${prompt}\n\n${place}\n` : prompt;
  if (!vendor.inlinesPaths || !whole.includes("@")) return whole;
  // A JSON answer that quotes the escape holds the sign itself.
  return `${whole.replaceAll("@", "\\u0040")}\n\nAbove, \\u0040 stands for the at sign.\n`;
}
