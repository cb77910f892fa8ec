import type { SandboxKind } from "./fence.ts";

const SYSTEM = [
  ...["/bin", "/sbin", "/usr/bin", "/usr/lib", "/usr/libexec", "/usr/share", "/System/Library"],
  ...["/System/Cryptexes", "/System/Volumes/Preboot/Cryptexes", "/Applications/Xcode.app"],
  ...["/Library/Apple", "/Library/Developer", "/Library/Frameworks", "/Library/Java"],
  // Apple's python3 and git first look up which developer tools are chosen, and their licence.
  ...["/private/var/db", "/private/var/select", "/Library/Preferences"],
  // Of /etc only what programs read as they start, since the rest may hold keys.
  ...[
    "ssl",
    "passwd",
    "group",
    "hosts",
    "localtime",
    "protocols",
    "services",
    "apache2/mime.types",
  ].map((name) => `/private/etc/${name}`),
  ...["/opt/homebrew", "/usr/local"].flatMap((brew) =>
    ["Cellar", "opt", "lib", "etc/openssl@3"].map((name) => `${brew}/${name}`),
  ),
];

const RULES = `(version 1)
(deny default)
(allow process-exec process-fork file-read-metadata ipc-posix-sem)
(allow signal process-info* (target same-sandbox))
(allow sysctl-read)
(deny sysctl-read (sysctl-name-prefix "kern.proc"))
(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo"))
(allow mach-lookup (global-name "com.apple.bsd.dirhelper"))
(allow file-read* (literal "/" "/dev/random" "/dev/urandom"))
(allow file-read* file-write-data (literal "/dev/null" "/dev/zero") (subpath "/dev/fd"))`;

export const seatbelt: SandboxKind = {
  name: "sandbox-exec",
  program: "sandbox-exec",
  install: "It is part of macOS: put /usr/bin on the PATH.",
  repair: "It cannot start inside another sandbox, such as an agent's: run Tribunal outside that.",
  relocates: false,
  overlays: false,

  argumentsFor({ mounts }) {
    const places = [...SYSTEM.map((origin) => ({ origin, writable: false })), ...mounts];
    // Paths go in as parameters, so that none can be read as a rule.
    const rules = places.map(
      ({ writable }, index) =>
        `(allow file-read* ${writable ? "file-write* " : ""}(subpath (param "P${index}")))`,
    );
    const parameters = places.flatMap(({ origin }, index) => ["-D", `P${index}=${origin}`]);
    return [...parameters, "-p", [RULES, ...rules].join("\n"), "--"];
  },
};
