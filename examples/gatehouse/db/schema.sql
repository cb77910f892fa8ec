CREATE TABLE sessions (
  token_hash TEXT PRIMARY KEY,
  user_id    INTEGER NOT NULL,
  scopes     TEXT NOT NULL,
  expires_at INTEGER
);

CREATE TABLE legacy_tokens (
  token      TEXT PRIMARY KEY,
  user_id    INTEGER NOT NULL,
  scopes     TEXT NOT NULL,
  expires_at INTEGER -- NULL for warehouse scanners, which never sign in again
);
