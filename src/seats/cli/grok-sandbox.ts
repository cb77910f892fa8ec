import { mkdirSync, readdirSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { type Mount, readOnly } from "../../evidence/checks/fence.ts";
import { openSandbox } from "../../evidence/checks/sandbox.ts";
import { realPath } from "../../system/paths.ts";
import { grokHome, grokLogin } from "./grok-settings.ts";
import { versionOf } from "./query.ts";
import { type Confinement, type Gap, type Installation, inSystem, names } from "./vendor.ts";

/** What finds and trusts a server, and an administrator's policy. */
const SYSTEM = names(
  "/etc/resolv.conf /etc/gai.conf /etc/ca-certificates /etc/ssl/cert.pem",
  "/etc/pki/tls/certs /etc/pki/ca-trust /etc/grok",
);
const CERTIFICATES = names("SSL_CERT_FILE SSL_CERT_DIR GROK_EXTRA_CA_BUNDLE");

/** A script that starts Grok is smaller than this, and Grok itself is far larger. */
const LEAST_BINARY_BYTES = 1_000_000;

/** Grok's tools read any path, so all of Grok runs in a sandbox where little else exists. */
export async function confineGrok(cli: Installation): Promise<Confinement> {
  const binary = await findBinary(cli);
  const open = (gap: Gap): Confinement => ({
    gap,
    enclose: (start) => ({ ...start, command: binary }),
  });
  if (cli.settings.gap) return open(cli.settings.gap);
  if (process.platform !== "linux") {
    const why = "Its tools read all of your files, and Tribunal can stop that only on Linux.";
    return open({ why, fix: "Use the API, as in --seat xai:MODEL." });
  }
  const sandbox = await openSandbox(cli.env);
  if (!sandbox.works) {
    const why = `Its tools read all of your files without a sandbox, and ${sandbox.why}`;
    return open({ why, fix: sandbox.fix });
  }

  return {
    enclose({ args, cwd, env }, { snapshot, folder, apart }) {
      const [empty, login] = [join(folder, "empty"), join(folder, "login")];
      mkdirSync(empty);
      const loginFile = realPath(grokLogin(cli.env));
      const certificates = CERTIFICATES.flatMap((name) => env[name] || []);
      const lent = Object.values(cli.settings.lent ?? {}).flatMap((path) => realPath(path) ?? []);
      const mounts = [
        ...[...SYSTEM, ...certificates, ...lent, binary, snapshot].map((path) => readOnly(path)),
        ...apart.filter(inSystem).map((path) => ({ path, origin: empty, writable: true })),
        { path: folder, origin: folder, writable: true },
        ...(loginFile ? onlyLogin(loginFile, login, empty) : []),
      ];
      const [command = "", ...fence] = sandbox.enter({ mounts, cwd, online: true });
      const GROK_AUTH_PATH = join(login, basename(loginFile ?? "auth.json"));
      return { command, args: [...fence, binary, ...args], cwd, env: { ...env, GROK_AUTH_PATH } };
    },
  };
}

/** A script or a shim would need the user's home folder, so the binary behind it is run. */
async function findBinary({ launcher, env, signal }: Installation): Promise<string> {
  const own = realPath(launcher) ?? launcher;
  const isGrok = /grok/.test(basename(own)) && statSync(own).size >= LEAST_BINARY_BYTES;
  if (isGrok) return own;
  const unpacked = join(grokHome(env), "bin", process.platform === "win32" ? "grok.exe" : "grok");
  // The npm package unpacks it at its first start.
  if (!realPath(unpacked)) await versionOf(launcher, env, signal);
  return realPath(unpacked) ?? launcher;
}

/**
 * Grok refreshes its login by renaming a new file over it, under a lock that lies beside it. So it
 * gets the real folder, with all else in there covered.
 */
function onlyLogin(file: string, path: string, empty: string): Mount[] {
  const origin = dirname(file);
  const covers = readdirSync(origin, { withFileTypes: true })
    .filter((entry) => !entry.name.startsWith(basename(file)) && !entry.isSymbolicLink())
    .map((entry) => readOnly(join(path, entry.name), entry.isDirectory() ? empty : "/dev/null"));
  return [{ path, origin, writable: true }, ...covers];
}
