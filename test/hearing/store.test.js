import { join } from "node:path";
import { expect, test } from "vitest";
import { storeFolder } from "../../dist/hearing/store.js";

test.each([
  ["linux", { HOME: "/h" }, "/h/.local/state/tribunal"],
  ["linux", { HOME: "/h", XDG_STATE_HOME: "/s" }, "/s/tribunal"],
  ["darwin", { HOME: "/h" }, "/h/Library/Application Support/tribunal"],
  ["win32", { USERPROFILE: "/u" }, "/u/AppData/Local/tribunal"],
  ["win32", { LOCALAPPDATA: "/l", TRIBUNAL_HOME: "/t" }, "/t"],
])("on %s with %j, runs live in %s", (platform, env, folder) => {
  expect(storeFolder(env, platform)).toBe(join(folder));
});
