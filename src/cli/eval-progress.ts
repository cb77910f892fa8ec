import type { EvalProgress } from "../eval/options.ts";

const BAR_WIDTH = 20;
const CLEAR_LINE = "\r\x1b[K";

/** A bar on a terminal. Elsewhere, a line for each tenth of the work. */
export function startEvalProgress(stream: NodeJS.WriteStream) {
  const isLive = stream.isTTY && process.env.TERM !== "dumb";
  let told = "";

  return {
    show({ stage, done, of }: EvalProgress): void {
      const line = `${done} of ${of} ${stage}`;
      const bar = "█".repeat(Math.floor((BAR_WIDTH * done) / of)).padEnd(BAR_WIDTH, "░");
      const tenth = `${stage} ${Math.floor((10 * done) / of)}`;
      if (isLive) stream.write(`${CLEAR_LINE}${bar} ${line}`);
      else if (tenth !== told) stream.write(`${line}\n`);
      told = tenth;
    },
    stop(): void {
      if (isLive && told) stream.write(CLEAR_LINE);
    },
  };
}
