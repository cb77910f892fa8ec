/** Set in every seat's environment. A Tribunal that finds it refuses to convene. */
export const SEAT_MARKER = "TRIBUNAL_SEAT";

/** They can write to the user's repositories, so nothing that a run starts is given one. */
const GITHUB_TOKENS = [
  "GITHUB_TOKEN",
  "GH_TOKEN",
  "GITHUB_ENTERPRISE_TOKEN",
  "GH_ENTERPRISE_TOKEN",
];

export function splitGitHubTokens(env: NodeJS.ProcessEnv) {
  const isToken = ([name]: [string, unknown]) => isListed(name, GITHUB_TOKENS);
  const all = Object.entries(env);
  const tokens = all.filter(isToken).map(([, value]) => value?.trim());
  return { tokens, rest: Object.fromEntries(all.filter((entry) => !isToken(entry))) };
}

/** What any program needs to start, find its own files and reach the network. */
const basics = [
  "PATH HOME USER LOGNAME SHELL TMPDIR TZ LANG LC_ALL LC_CTYPE DO_NOT_TRACK",
  "XDG_CONFIG_HOME XDG_DATA_HOME XDG_STATE_HOME XDG_CACHE_HOME",
  // A login may lie in the desktop's keyring.
  "XDG_RUNTIME_DIR DBUS_SESSION_BUS_ADDRESS",
  // The shims of version managers find the real program through these.
  "VOLTA_HOME ASDF_DIR ASDF_DATA_DIR MISE_DATA_DIR PYENV_ROOT PYENV_VERSION",
  "HTTP_PROXY HTTPS_PROXY ALL_PROXY NO_PROXY NODE_USE_ENV_PROXY",
  "SSL_CERT_FILE SSL_CERT_DIR NODE_EXTRA_CA_CERTS NODE_USE_SYSTEM_CA",
  "REQUESTS_CA_BUNDLE CURL_CA_BUNDLE",
  "SYSTEMROOT SYSTEMDRIVE WINDIR COMSPEC PATHEXT TEMP TMP USERNAME USERPROFILE",
  "HOMEDRIVE HOMEPATH APPDATA LOCALAPPDATA PROGRAMDATA PROGRAMFILES PROGRAMFILES(X86)",
].flatMap((names) => names.split(" "));

/** A `*` in the list stands for any text. Case is ignored: Windows writes `Path`. */
export function isListed(name: string, list: readonly string[]): boolean {
  const upper = name.toUpperCase();
  return list.some((pattern) => {
    const [start = "", end] = pattern.toUpperCase().split("*");
    return end === undefined ? upper === start : upper.startsWith(start) && upper.endsWith(end);
  });
}

/** The listed part of `env`: the basics and `names`. All else is withheld, keys included. */
export function seatEnvironment(
  env: NodeJS.ProcessEnv,
  names: readonly string[],
): NodeJS.ProcessEnv {
  const { rest } = splitGitHubTokens(env);
  const kept = Object.entries(rest).filter(([name]) => isListed(name, [...basics, ...names]));
  return { ...Object.fromEntries(kept), NO_COLOR: "1", [SEAT_MARKER]: "1" };
}
