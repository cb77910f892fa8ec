const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;

const lead = String.raw`\b(?:try again|retry|resets?|regain access)\s+`;
const amount = String.raw`(\d{1,9}(?:\.\d+)?)\s?(ms|[dhms])[a-z]*`;
const duration = new RegExp(
  String.raw`${lead}(?:in|after)\s+((?:${amount}(?:,? (?:and )?)?)+)`,
  "i",
);
const timestamp = new RegExp(
  String.raw`${lead}(?:at|on)\s+(\d{4}-\d\d-\d\d)(?:T| at | )([\d:.]{5,12}) ?(?:Z|UTC|([+-]\d\d:\d\d))`,
  "i",
);

const months = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const date = String.raw`(?<month>${months.join("|")})[a-z]* (?<day>\d\d?)[a-z]{0,2},? (?:(?<year>\d{4}),? )?`;
const time = String.raw`(?<hour>\d\d?)(?=:\d\d|\s?[ap]m)(?::(?<minute>\d\d))?\s?(?<half>[ap]m)?`;
const clock = new RegExp(
  String.raw`${lead}(?:at |on )?(?:${date}(?:at )?)?${time}(?: ?\((?<zone>[\w/+-]+)\))?`,
  "i",
);

const units: Record<string, number> = { ms: 1, s: SECOND, m: MINUTE, h: HOUR, d: DAY };

/** The wait in words such as "try again in 2s" or "will reset after 3h0m0s". */
export function statedWaitMs(words: string): number | undefined {
  const span = duration.exec(words)?.[1]?.toLowerCase();
  if (!span) return undefined;
  const parts = [...span.matchAll(new RegExp(amount, "g"))];
  return parts.reduce((sum, [, count, unit = ""]) => sum + Number(count) * (units[unit] ?? 0), 0);
}

/** When a limit ends, as an ISO time, from a wait, a timestamp or a time of day. */
export function resetTime(words: string, now = Date.now()): string | undefined {
  const wait = statedWaitMs(words);
  const moment = wait === undefined ? (fromTimestamp(words) ?? fromClock(words, now)) : now + wait;
  return (moment === undefined ? undefined : new Date(moment).toJSON()) ?? undefined;
}

function fromTimestamp(words: string): number | undefined {
  const [, day, timeOfDay, offset = "Z"] = timestamp.exec(words) ?? [];
  return day ? Date.parse(`${day}T${timeOfDay}${offset}`) : undefined;
}

/** The next time that the clock shows "8:03 PM" or "Dec 28, 8pm (Europe/Paris)". */
function fromClock(words: string, now: number): number | undefined {
  const found = clock.exec(words)?.groups;
  if (!found) return undefined;
  const { month, day, year, half, zone } = found;
  const afternoon = half?.toLowerCase() === "pm" ? 12 : 0;
  const hour = half ? (Number(found.hour) % 12) + afternoon : Number(found.hour);
  // Vendors drop the seconds, so the limit may last to the end of the minute.
  const minute = Number(found.minute ?? 0) + 1;

  const today = new Date(now + zoneOffset(zone, now));
  const candidate = (later: number) => {
    const wall = Date.UTC(
      Number(year ?? today.getUTCFullYear() + (month ? later : 0)),
      month ? months.indexOf(month.toLowerCase()) : today.getUTCMonth(),
      Number(day ?? today.getUTCDate() + later),
      hour,
      minute,
    );
    return wall - zoneOffset(zone, wall - zoneOffset(zone, now));
  };
  return [0, 1].map(candidate).find((moment) => moment > now);
}

/** How far a zone's clocks are ahead of UTC. With no zone, the machine's; if unknown, NaN. */
function zoneOffset(timeZone: string | undefined, moment: number): number {
  try {
    const wall = new Date(moment).toLocaleString("sv", { timeZone }).replace(" ", "T");
    return Date.parse(`${wall}Z`) - Math.floor(moment / SECOND) * SECOND;
  } catch {
    return Number.NaN;
  }
}
