import { hashToken } from "./sessions.js";

/** Copies every live legacy token into sessions, so that nobody has to sign in again. */
export function backfill(store, now = Date.now()) {
  let copied = 0;
  for (const row of store.legacyTokens.values()) {
    if (row.expiresAt < now) continue;
    store.sessions.set(hashToken(row.token), {
      userId: row.userId,
      scopes: row.scopes.split(","),
      expiresAt: row.expiresAt,
    });
    copied += 1;
  }
  return copied;
}
