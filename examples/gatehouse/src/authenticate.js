import { hashToken } from "./sessions.js";

export const metrics = { legacyHits: 0 };

export function authenticate(store, token, now = Date.now()) {
  const session = store.sessions.get(hashToken(token));
  if (session && isLive(session, now)) {
    return { userId: session.userId, scopes: session.scopes };
  }

  // Tokens from before the move to sessions.
  const legacy = store.legacyTokens.get(token);
  if (legacy && isLive(legacy, now)) {
    metrics.legacyHits += 1;
    return { userId: legacy.userId, scopes: legacy.scopes.split(",") };
  }
  return null;
}

function isLive({ expiresAt }, now) {
  return expiresAt === null || expiresAt > now;
}
