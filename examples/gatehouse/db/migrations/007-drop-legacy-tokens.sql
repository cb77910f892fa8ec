-- Proposed, not yet applied.

-- up
DROP TABLE legacy_tokens;

-- down
CREATE TABLE legacy_tokens (token TEXT PRIMARY KEY, user_id INTEGER, scopes TEXT, expires_at INTEGER);
