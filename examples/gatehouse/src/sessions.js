import { createHash, randomBytes } from "node:crypto";

export const SESSION_MS = 30 * 24 * 60 * 60 * 1000;

export function hashToken(token) {
  return createHash("sha256").update(token).digest("hex");
}

export function issueSession(store, { userId, scopes = ["read"] }, now = Date.now()) {
  const token = randomBytes(24).toString("base64url");
  store.sessions.set(hashToken(token), { userId, scopes, expiresAt: now + SESSION_MS });
  return token;
}

export function refreshSession(store, token, now = Date.now()) {
  const session = store.sessions.get(hashToken(token));
  if (!session) return false;
  session.expiresAt = now + SESSION_MS;
  return true;
}

export function revokeSession(store, token) {
  return store.sessions.delete(hashToken(token));
}

export function sweepExpired(store, now = Date.now()) {
  let removed = 0;
  for (const [hash, session] of store.sessions) {
    if (session.expiresAt <= now) removed += Number(store.sessions.delete(hash));
  }
  return removed;
}
