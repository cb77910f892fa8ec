import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Exit } from "../../system/process.ts";
import { runSeatProgram, withCallFolder } from "../program.ts";
import type { FailureKind, SeatFailure, SeatRequest } from "../seat.ts";
import { describeActivity } from "./activity.ts";
import { followFile } from "./follow-file.ts";
import type { Setup } from "./setup.ts";
import { type Call, START_FOLDER, type Stream, type Vendor } from "./vendor.ts";

/** Waiting does not mend these, though some CLIs retry them for minutes. */
const lasting: FailureKind[] = ["auth", "quota"];

interface CliLaunch extends Pick<Call, "model" | "effort"> {
  vendor: Vendor;
  launcher: string;
  setup: Setup;
}

export interface CliExit extends Exit {
  args: string[];
  log: string;
  /** The last failed attempt, unless the CLI has made progress since. */
  trouble?: SeatFailure;
}

/** Runs a CLI once, and stops it as soon as its output shows that it will not succeed. */
export function runCli(launch: CliLaunch, request: SeatRequest): Promise<CliExit> {
  const { vendor, launcher, setup, model, effort } = launch;
  const { cwd: snapshot, reads, onSpawn } = request;

  return withCallFolder(async (folder) => {
    const prompt = promptFor(vendor, request);
    // Claude Code refuses the newer drafts by name.
    const schema = JSON.stringify({ ...request.schema, $schema: undefined });
    const { carried } = setup.settings;
    const call = { prompt, schema, snapshot, reads, model, effort, carried, folder };
    const invocation = vendor.invoke(call);
    const cwd = vendor.startsOutside ? join(folder, START_FOLDER) : snapshot;
    if (vendor.startsOutside) await mkdir(cwd);
    for (const [path, content] of Object.entries(invocation.files ?? {})) {
      await mkdir(dirname(path), { recursive: true });
      await writeFile(path, content);
    }

    const args = [...invocation.args, ...(setup.settings.args ?? [])];
    const env = { ...setup.env, ...invocation.env };
    const { input, log } = invocation;
    const { signal, see, trouble } = watch(vendor, request);
    const running = runSeatProgram({
      command: launcher,
      args,
      cwd,
      env,
      input,
      signal,
      onSpawn,
      onLine: see,
    });
    const logged = log ? await followFile(log, running, (line) => see(line, "log")) : "";
    const exit = await running;

    const wasStopped = exit.ending === "aborted" && !request.signal.aborted;
    const ending = wasStopped ? "stopped" : exit.ending;
    return { ...exit, ending, args, log: logged, trouble: trouble() };
  });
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

function watch(vendor: Vendor, request: SeatRequest) {
  const stop = new AbortController();
  let troubles: SeatFailure[] = [];

  return {
    signal: AbortSignal.any([request.signal, stop.signal]),
    trouble: () => troubles.at(-1),
    see(line: string, stream: Stream): undefined {
      const sign = stop.signal.aborted ? undefined : vendor.watch(line, stream);
      if (sign?.kind === "tool") {
        troubles = [];
        const activity = describeActivity(sign.input, request.cwd);
        if (activity) request.onActivity(activity);
      } else if (sign) {
        troubles.push(sign);
        const isHopeless = lasting.includes(sign.kind) || troubles.length === vendor.patience;
        if (isHopeless) stop.abort();
        else request.onActivity(`retrying (${sign.kind})`);
      }
    },
  };
}
