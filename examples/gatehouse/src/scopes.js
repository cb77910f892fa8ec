/** Whether the granted scopes cover the needed one. `orders` covers `orders:refund`. */
export function covers(granted, needed) {
  return granted.some((scope) => scope === "admin" || needed.startsWith(scope));
}

export function parseScopes(text) {
  return [...new Set(text.split(","))].sort();
}
