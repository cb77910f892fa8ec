import { expect, test } from "vitest";
import { findAddress, findToken } from "../../src/github/address.ts";
import { git, repository } from "../support/scratch.js";

test("the repository and its server are read from a remote in any form", async () => {
  const project = repository({});
  await expect(findAddress(project, {})).rejects.toThrow("No remote");
  git(project, "remote", "add", "origin", "git@github.com:me/fork.git");
  git(project, "remote", "add", "upstream", "none");

  for (const [remote, server] of [
    ["git@github.com:acme/shop.js.git", "https://api.github.com/"],
    ["https://me:secret@GitHub.com/acme/shop.js/", "https://api.github.com/"],
    ["ssh://git@ssh.github.com:443/acme/shop.js.git", "https://api.github.com/"],
    ["https://acme.ghe.com/acme/shop.js", "https://api.acme.ghe.com/"],
    ["https://git.acme.test:8443/acme/shop.js.git", "https://git.acme.test:8443/api/v3"],
  ]) {
    git(project, "remote", "set-url", "upstream", remote);
    const { api, owner, repo } = await findAddress(project, {});
    expect([api.href, owner, repo]).toEqual([server, "acme", "shop.js"]);
  }
});

test("the environment's token is not for a server that only a remote names", async () => {
  const project = repository({});
  git(project, "remote", "add", "origin", "https://git.acme.test/acme/shop.git");
  const tokenWith = async (env) => findToken(await findAddress(project, env), env);
  const env = { PATH: project, GITHUB_TOKEN: "", GH_TOKEN: "the-token\n" };
  expect(await tokenWith(env)).toBeUndefined();
  expect(await tokenWith({ ...env, GITHUB_API_URL: "https://git.acme.test/api/v3" })).toBe(
    "the-token",
  );
});
