const defaults = { limit: 100, windowMs: 60_000, allowGuests: false };

export function readConfig(env) {
  return {
    limit: Number(env.RATE_LIMIT) || defaults.limit,
    windowMs: Number.parseInt(env.RATE_WINDOW_MS ?? defaults.windowMs, 10),
    allowGuests: Boolean(env.ALLOW_GUESTS ?? defaults.allowGuests),
  };
}
