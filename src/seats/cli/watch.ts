import { sumOf } from "../cost.ts";
import { failure } from "../failure-words.ts";
import type { FailureKind, SeatFailure, SeatRequest, Usage } from "../seat.ts";
import { describeActivity } from "./activity.ts";
import type { CliLaunch } from "./run-cli.ts";
import type { Stream } from "./vendor.ts";

/** Waiting does not mend these, though some CLIs retry them for minutes. */
const lasting: FailureKind[] = ["auth", "quota", "budget"];

/** Follows a CLI's output. The signal aborts once the CLI cannot succeed, or must spend no more. */
export function watch({ vendor, maxUsd, tariff }: CliLaunch, request: SeatRequest) {
  const stop = new AbortController();
  const requests: Usage[] = [];
  let troubles: SeatFailure[] = [];

  function meet(trouble: SeatFailure): void {
    troubles.push(trouble);
    if (lasting.includes(trouble.kind) || troubles.length === vendor.patience) stop.abort();
    else request.onActivity(`retrying (${trouble.kind})`);
  }

  /** After a tool call comes another request, which sends all of the last one again. */
  function holdToBudget(): void {
    const price = (one?: Usage) => (one ? (one.usd ?? tariff?.(one) ?? 0) : 0);
    const withNext = requests.reduce((usd, one) => usd + price(one), price(requests.at(-1)));
    if (vendor.costLimit === "usage" && maxUsd !== undefined && withNext > maxUsd) {
      meet({ ...failure("budget"), usage: sumOf(requests) });
    }
  }

  return {
    signal: AbortSignal.any([request.signal, stop.signal]),
    trouble: () => troubles.at(-1),
    see(line: string, stream: Stream): undefined {
      const sign = stop.signal.aborted ? undefined : vendor.watch(line, stream);
      if (!sign) return;
      if (sign.usage) requests.push(sign.usage);
      if (sign.kind === "tool") {
        troubles = [];
        const activity = describeActivity(sign.input, request.cwd);
        if (activity) request.onActivity(activity);
        holdToBudget();
      } else if (sign.kind !== "usage") {
        meet(sign);
      }
    },
  };
}
