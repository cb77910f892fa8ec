import { EnvHttpProxyAgent, fetch as fetchThrough } from "undici";
import { proxyOf } from "./proxies.ts";

export type Fetch = typeof fetch;

/**
 * How a server is reached: through the user's proxy, and with no deadline but the call's. A redirect
 * would carry a seat's key to an address that the user never named, so by default none is followed.
 */
export function fetchFor(server: URL, env: NodeJS.ProcessEnv, redirect = "manual"): Fetch {
  // Each is given even when empty, or undici would look in this process's environment.
  const proxy = proxyOf(server, env)?.url?.href ?? "";
  const dispatcher = new EnvHttpProxyAgent({
    httpProxy: proxy,
    httpsProxy: proxy,
    noProxy: env.no_proxy ?? env.NO_PROXY ?? "",
    // Many proxies open a tunnel only to port 443.
    proxyTunnel: false,
    // A model may think in silence for longer than the five minutes that Node allows.
    headersTimeout: 0,
    bodyTimeout: 0,
  });
  return (url, init) =>
    (fetchThrough as Fetch)(url, { ...init, dispatcher, redirect } as RequestInit);
}

/**
 * In the Responses API a reasoning item need not have a status, but xAI's adapter drops every
 * event with such an item, the last one too. Quotes within a JSON string are escaped, so the
 * model's own text is never touched.
 */
export function withStatuses(fetch: Fetch): Fetch {
  const mend = (line: string) => line.replace(/"type": ?"reasoning"/g, '"status":"completed",$&');
  return async (url, init) => mendLines(await fetch(url, init), mend);
}

/** The response, with each line of its stream rewritten. */
export function mendLines(response: Response, mend: (line: string) => string): Response {
  if (!response.ok || !response.body) return response;

  let rest = "";
  const mending = new TransformStream<string, string>({
    transform(chunk, stream) {
      const [first, ...others] = chunk.split("\n");
      const lines = [rest + first, ...others];
      rest = lines.pop() ?? "";
      for (const line of lines) stream.enqueue(`${mend(line)}\n`);
    },
    flush: (stream) => stream.enqueue(mend(rest)),
  });
  const text = response.body.pipeThrough(new TextDecoderStream()).pipeThrough(mending);
  return new Response(text.pipeThrough(new TextEncoderStream()), response);
}
