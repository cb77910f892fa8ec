const LOOPBACK = /^(?:localhost|127(?:\.\d+){3}|0\.0\.0\.0|\[::1\])$/;

export const isLoopback = ({ hostname }: URL) => LOOPBACK.test(hostname);

/** The proxy that the environment names for a server. One on this machine is reached directly. */
export function proxyOf(server: URL, env: NodeJS.ProcessEnv) {
  if (isLoopback(server)) return undefined;
  const secure = server.protocol === "https:" ? ["https_proxy", "HTTPS_PROXY"] : [];
  const variable = [...secure, "http_proxy", "HTTP_PROXY"].find((name) => env[name]?.trim());
  if (!variable) return undefined;

  const typed = env[variable]?.trim() ?? "";
  const url = URL.parse(typed.includes("://") ? typed : `http://${typed}`);
  return { variable, url: url && /^(?:https?|socks5?):$/.test(url.protocol) ? url : undefined };
}
