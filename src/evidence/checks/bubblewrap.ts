import { inOrder, type Mount, readOnly, type SandboxKind } from "./fence.ts";

/** Of /etc only what programs need to start, since the rest may hold keys. No socket is here. */
const SYSTEM = [
  ...["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store", "/sys/devices/system/cpu"],
  ...[
    "alternatives",
    "ld.so.cache",
    "passwd",
    "group",
    "hosts",
    "nsswitch.conf",
    "localtime",
    "ssl/certs",
  ].map((name) => `/etc/${name}`),
];

export const bubblewrap: SandboxKind = {
  name: "bubblewrap",
  program: "bwrap",
  install: "Install the bubblewrap package, as with: sudo apt install bubblewrap",
  repair:
    "Let bwrap create user namespaces: on Ubuntu, give it an AppArmor profile; " +
    "in a container, allow them in the container's settings.",
  relocates: true,
  overlays: true,

  argumentsFor: ({ mounts, cwd, online }) => [
    ...["--unshare-all", ...(online ? ["--share-net"] : [])],
    ...["--die-with-parent", "--cap-drop", "ALL"],
    ...["--proc", "/proc", "--dev", "/dev"],
    ...inOrder([...SYSTEM.map((path) => readOnly(path)), ...mounts]).flatMap(mounting),
    // Both are held in memory, which no limit would count.
    ...["--remount-ro", "/", "--remount-ro", "/dev"],
    ...["--chdir", cwd, "--"],
  ],
};

function mounting({ path, origin, writable, under }: Mount): string[] {
  if (under) return ["--overlay-src", under.files, "--overlay", origin, under.work, path];
  return [writable ? "--bind" : "--ro-bind-try", origin, path];
}
