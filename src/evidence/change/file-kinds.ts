import { posix } from "node:path";

const oneOf = (names: string) => new Set(names.trim().split(/\s+/));

const LOCKFILES = oneOf(`
  package-lock.json npm-shrinkwrap.json yarn.lock pnpm-lock.yaml bun.lock bun.lockb deno.lock
  Cargo.lock go.sum go.work.sum Gemfile.lock composer.lock mix.lock pubspec.lock flake.lock
  poetry.lock Pipfile.lock pdm.lock uv.lock pixi.lock conda-lock.yml pylock.toml renv.lock
  Podfile.lock Package.resolved Cartfile.resolved packages.lock.json paket.lock gradle.lockfile
  conan.lock MODULE.bazel.lock Chart.lock .terraform.lock.hcl stack.yaml.lock
`);

const MANIFESTS = oneOf(`
  package.json pnpm-workspace.yaml deno.json Cargo.toml go.mod Gemfile composer.json mix.exs
  pubspec.yaml pyproject.toml setup.py setup.cfg Pipfile environment.yml Podfile Package.swift
  pom.xml build.gradle build.gradle.kts
`);

export function isLockfile(path: string): boolean {
  return LOCKFILES.has(posix.basename(path));
}

/** Whether it is a manifest or a lockfile, and so says what is to be installed. */
export function namesDependencies(path: string): boolean {
  const name = posix.basename(path);
  return isLockfile(name) || MANIFESTS.has(name) || /^requirements.*\.txt$|\.csproj$/.test(name);
}
