/** The tables of db/schema.sql, in memory. Times are milliseconds since 1970. */
export function createStore({ legacyTokens = [] } = {}) {
  return {
    sessions: new Map(),
    legacyTokens: new Map(legacyTokens.map((row) => [row.token, row])),
  };
}
