import { existsSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { realPath } from "../../system/paths.ts";
import { failure } from "../failure-words.ts";
import { lastWords, withCallFolder } from "../program.ts";
import type { SeatFailure } from "../seat.ts";
import { inlineToml } from "./codex-settings.ts";
import { query } from "./query.ts";
import { type Confinement, type Installation, inSystem, type Read } from "./vendor.ts";

/** How a sandbox that cannot start says so, whatever the command. */
const SANDBOX_ERROR = /^(?:bwrap|sandbox-exec): |^thread '.*panicked at .*sandbox/m;

const REMEDY =
  process.platform === "darwin"
    ? "It cannot start inside another sandbox, such as an agent's: run Tribunal outside that."
    : "Allow user namespaces: on Ubuntu with " +
      "`sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0`, and in a container " +
      "in its settings. Or use the API, as in --seat openai:MODEL.";

/** Codex puts a link to its own binary on its commands' PATH. Its launcher may be any shim. */
const TRIAL = ["sandbox", "--", "/bin/sh", "-c", 'readlink "$(command -v apply_patch)"'];

/** It makes no such link in a home folder that lies within its temporary one. */
export const tempOf = (home: string) => join(home, "tmp");

/** On macOS, the user's shell may come from here. */
const HOMEBREW = ["/opt/homebrew", "/usr/local"].flatMap((brew) =>
  ["bin", "Cellar", "opt"].map((name) => join(brew, name)),
);

/** Has Codex's own sandbox show the model's commands only the snapshot and the system. */
export async function confineCodex({
  launcher,
  env,
  settings,
  signal,
}: Installation): Promise<Confinement> {
  if (process.platform === "win32") {
    const why = "On Windows, its sandbox lets it read all of your files.";
    return {
      gap: { why, fix: "Run Tribunal in WSL 2." },
      enclose: (start) => ({ ...start, args: [...start.args, "--sandbox", "read-only"] }),
    };
  }
  // The user's own folders on the PATH will not be there.
  const PATH = `${env.PATH}:/usr/bin:/bin`;
  // A profile in the user's own settings must not decide the trial.
  const trial = await withCallFolder((home) =>
    query(launcher, TRIAL, { ...env, PATH, CODEX_HOME: home, TMPDIR: tempOf(home) }, signal),
  );
  if (SANDBOX_ERROR.test(trial.stderr)) return { failure: sandboxFailure(trial.stderr) };
  const found = trial.stdout.trim();
  const program = partsOf(realPath(isAbsolute(found) ? found : launcher) ?? launcher);

  return {
    gap: settings.gap,
    enclose(start, { snapshot, apart }) {
      const root = realPath(snapshot) ?? snapshot;
      const filesystem = Object.fromEntries([
        [":minimal", "read"],
        ...apart.filter(inSystem).map((path) => [path, "deny"]),
        ...[root, ...program].map((path) => [path, "read"]),
      ]);
      const profile = [
        ...["-c", 'default_permissions="tribunal"'],
        ...["-c", `permissions.tribunal.filesystem=${inlineToml(filesystem)}`],
      ];
      return { ...start, args: [...start.args, ...profile], env: { ...start.env, PATH } };
    },
  };
}

function sandboxFailure(output: string): SeatFailure {
  const words = `its sandbox does not start. ${lastWords(output.slice(output.search(SANDBOX_ERROR)))}`;
  return { ...failure("blind", words), next: REMEDY };
}

/** A command counts as a read if it ran. It may well fail, as a search does that finds nothing. */
export function commandAsRead(code: number | null | undefined, output: string): Read {
  const neverRan = code === 126 || code === 127 || (code !== 0 && SANDBOX_ERROR.test(output));
  return neverRan ? { error: output } : {};
}

/** Every command starts through Codex's binary, and searches with the ripgrep that it ships. */
function partsOf(binary: string): string[] {
  const beside = ["codex-path", "codex-resources"].map((name) => join(binary, "../..", name));
  return [binary, ...[...beside, ...HOMEBREW].filter((path) => existsSync(path))];
}
