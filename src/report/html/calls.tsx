import type { RunRecord } from "../../hearing/record.ts";
import { oneLine } from "../inert.ts";
import { costText, duration, tokensText } from "../phrases.ts";
import { Scrolls } from "./table.tsx";

type Call = RunRecord["log"][number];

/** Every call as a bar in time, with what it cost. `seats` gives each its colour. */
export function Calls({ record, seats }: { record: RunRecord; seats: readonly string[] }) {
  const { bars, total } = barsOf(record.log);
  const percent = (seconds: number) => `${((100 * seconds) / (total || 1)).toFixed(2)}%`;
  return (
    <Scrolls>
      <table class="calls">
        <thead>
          <tr>
            <th scope="col">Call</th>
            <th scope="col" class="track">
              When, idle time left out
            </th>
            {["Time", "Tokens", "Cost"].map((title) => (
              <th scope="col" class="number">
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {bars.map(({ call: { seat, step, seconds, result, tokens, cost }, start }) => (
            <tr class={result === "answered" ? `seat-${seats.indexOf(seat) % 8}` : "failed"}>
              <th scope="row">
                <span class="seat">{oneLine(seat)}</span> {oneLine(step)}
                {result !== "answered" && <span class="result"> ({result})</span>}
              </th>
              <td class="track">
                <span
                  role="img"
                  aria-label={`From ${duration(start)}`}
                  style={{ marginLeft: percent(start), width: percent(seconds ?? 0) }}
                />
              </td>
              <Figures seconds={seconds} tokens={tokens} cost={cost} />
            </tr>
          ))}
        </tbody>
        <tfoot>
          <tr>
            <th scope="row">In all</th>
            <td class="track" />
            <Figures seconds={total} tokens={record.tokens} cost={record.cost} />
          </tr>
        </tfoot>
      </table>
    </Scrolls>
  );
}

function Figures({ seconds, tokens, cost }: Pick<Call, "seconds" | "tokens" | "cost">) {
  const cells = [
    seconds === null ? "unknown" : duration(seconds),
    tokensText(tokens),
    costText(cost),
  ];
  return (
    <>
      {cells.map((cell) => (
        <td class={cell === "unknown" ? "number aside" : "number"}>{cell}</td>
      ))}
    </>
  );
}

/** A run may be paused for a day, which would leave every bar a sliver. So idle time is cut out. */
function barsOf(log: readonly Call[]) {
  let [busyUntil, total] = [-Infinity, 0];
  const bars = log.map((call) => {
    const sent = Date.parse(call.sentAt) / 1000;
    const start = Math.max(0, total - Math.max(0, busyUntil - sent));
    busyUntil = Math.max(busyUntil, sent + (call.seconds ?? 0));
    total = Math.max(total, start + (call.seconds ?? 0));
    return { call, start };
  });
  return { bars, total };
}
