/** Allows each client `limit` requests in a window. */
export function createLimiter({ limit, windowMs }) {
  const windows = new Map();
  return function allow(client, now = Date.now()) {
    const start = now - (now % windowMs);
    const current = windows.get(client);
    if (current?.start !== start) {
      windows.set(client, { start, count: 0 });
      return true;
    }
    current.count += 1;
    return current.count <= limit;
  };
}

export function clientOf(request) {
  return request.headers["x-forwarded-for"]?.split(",")[0] ?? request.ip;
}
