import type { SeatFailure } from "../seat.ts";
import type { SeatTerms, SpecOf } from "../spec.ts";
import { isLoopback, proxyOf } from "./proxies.ts";

type Spec = SpecOf<"api">;

interface Provider {
  title: string;
  /** Set where the provider serves only its own models. */
  family?: string;
  /** The model of a seat that Tribunal chooses by itself. */
  model?: string;
  keyVariables: string[];
  urlVariable?: string;
  origin: string;
  /** Vendors' own tools take a base URL without this, so it is added where it is missing. */
  path: string;
}

export const providers: Record<Spec["provider"], Provider> = {
  openai: {
    title: "OpenAI",
    family: "openai",
    model: "gpt-6.1-sol",
    keyVariables: ["OPENAI_API_KEY"],
    urlVariable: "OPENAI_BASE_URL",
    origin: "https://api.openai.com",
    path: "/v1",
  },
  anthropic: {
    title: "Anthropic",
    family: "anthropic",
    model: "claude-opus-5-5",
    keyVariables: ["ANTHROPIC_API_KEY"],
    urlVariable: "ANTHROPIC_BASE_URL",
    origin: "https://api.anthropic.com",
    path: "/v1",
  },
  google: {
    title: "Google",
    family: "google",
    model: "gemini-3.1-pro-preview",
    keyVariables: ["GEMINI_API_KEY", "GOOGLE_GENERATIVE_AI_API_KEY", "GOOGLE_API_KEY"],
    urlVariable: "GOOGLE_GEMINI_BASE_URL",
    origin: "https://generativelanguage.googleapis.com",
    path: "/v1beta",
  },
  xai: {
    title: "xAI",
    family: "xai",
    model: "grok-4.7",
    keyVariables: ["XAI_API_KEY"],
    urlVariable: "XAI_BASE_URL",
    origin: "https://api.x.ai",
    path: "/v1",
  },
  openrouter: {
    title: "OpenRouter",
    keyVariables: ["OPENROUTER_API_KEY"],
    urlVariable: "OPENROUTER_BASE_URL",
    origin: "https://openrouter.ai",
    path: "/api/v1",
  },
  ollama: {
    title: "Ollama",
    keyVariables: [],
    urlVariable: "OLLAMA_HOST",
    origin: "http://127.0.0.1:11434",
    path: "/api",
  },
  compatible: { title: "The server", keyVariables: [], origin: "", path: "" },
};

/** The seat's base URL, or nothing if what the user set is not a usable address. */
export function baseUrlOf(spec: Spec, env: NodeJS.ProcessEnv): URL | undefined {
  const { urlVariable, origin, path } = providers[spec.provider];
  let typed = spec.baseUrl ?? ((urlVariable && env[urlVariable]?.trim()) || origin);
  if (spec.provider === "ollama" && !typed.includes("://")) {
    typed = `http://${/:\d+/.test(typed) ? typed : `${typed}:11434`}`.replace("//:", "//0.0.0.0:");
  }
  const url = URL.parse(typed.replace(/(?:\/chat\/completions)?\/*$/, ""));
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) return undefined;

  // A server listens on 0.0.0.0, but Windows cannot call that address.
  if (url.hostname === "0.0.0.0") url.hostname = "127.0.0.1";
  const isVersioned = /\/v\d\w*$/.test(url.pathname);
  const addsVersion = spec.provider === "anthropic" || spec.provider === "google";
  if (spec.provider === "ollama") url.pathname = url.pathname.replace(/\/(?:v1|api)?$|$/, path);
  else if (url.pathname === "/") url.pathname = path;
  else if (addsVersion && !isVersioned) url.pathname += path;
  return url;
}

/** Where the seat's key is, or should be. Nothing for a server that takes none. */
export function keyOf(
  spec: Spec,
  env: NodeJS.ProcessEnv,
): { variable: string; value?: string } | undefined {
  const variables = spec.apiKeyEnv ? [spec.apiKeyEnv] : providers[spec.provider].keyVariables;
  const variable = variables.find((name) => env[name]?.trim()) ?? variables[0];
  return variable ? { variable, value: env[variable]?.trim() || undefined } : undefined;
}

/** What stops the seat before any request. */
export function missingForApi(spec: Spec, env: NodeJS.ProcessEnv): SeatFailure | undefined {
  const url = baseUrlOf(spec, env);
  if (!url) {
    const source = spec.baseUrl ? "baseUrl" : (providers[spec.provider].urlVariable ?? "baseUrl");
    return {
      kind: "crashed",
      message: `${source} is not an http or https address without a user name and password.`,
      next: `Correct ${source}, as in https://example.com/v1.`,
    };
  }
  const proxy = proxyOf(url, env);
  if (proxy && !proxy.url) {
    return {
      kind: "crashed",
      message: `${proxy.variable} is not the address of an http, https or socks5 proxy.`,
      next: `Correct ${proxy.variable}, as in http://proxy.example.com:8080, or unset it.`,
    };
  }
  const key = keyOf(spec, env);
  if (!key || /^[!-~]+$/.test(key.value ?? "")) return undefined;
  return {
    kind: "auth",
    message: `${key.variable} ${key.value ? "holds characters that no key has" : "is not set"}.`,
    next: `Set ${key.variable} to your API key in the shell that starts Tribunal.`,
  };
}

/** Whether the model runs on the user's own machine. A local proxy to a hosted model does not. */
export function isLocal({ provider, model, baseUrl = "" }: Spec): boolean {
  if (provider === "ollama") return !/[:-]cloud$/.test(model) && !baseUrl.includes("ollama.com");
  const url = URL.parse(baseUrl);
  const isHostedOnly = /\b(?:gpt-\d|o\d\b|claude|gemini|grok)/i.test(model);
  return provider === "compatible" && url !== null && isLoopback(url) && !isHostedOnly;
}

export function apiTerms(spec: Spec, env: NodeJS.ProcessEnv): SeatTerms {
  const { title, origin } = providers[spec.provider];
  const url = baseUrlOf(spec, env);
  const key = keyOf(spec, env);
  const paid = key ? `by the token, to ${key.variable}` : "on that server's terms; no key is sent";
  return {
    provider: !url || url.origin === origin ? title : `the server at ${url.host}`,
    billing: isLocal(spec) && !spec.price ? "nothing, as it is your own server" : paid,
    fence:
      spec.tools === false
        ? "no tools: it gets only the prompt and the files named with --file"
        : "three tools (read, search, list) that cannot leave the snapshot",
    // xAI's limit on output leaves out what the model thinks.
    costLimit: spec.family === "xai" ? "between-requests" : "bound",
  };
}
