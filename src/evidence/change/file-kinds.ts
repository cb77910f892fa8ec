import { posix } from "node:path";
import { BARE_NAME, EXTENSIONS } from "../citations/find/file-names.ts";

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

const ASSETS = oneOf(`
  png jpg jpeg gif webp avif heic bmp ico icns tif tiff psd woff woff2 ttf otf eot
  mp3 mp4 m4a mov avi mkv webm wav ogg flac pdf docx xlsx pptx zip gz tgz bz2 xz zst 7z tar
`);

const extensionOf = (path: string) => posix.extname(path).slice(1).toLowerCase();

/** Whether its name is that of a picture, a font, a recording, a document or an archive. */
export function isAsset(path: string): boolean {
  return ASSETS.has(extensionOf(path));
}

/** Of bytes that cannot be shown: whether a program may yet take them for source. */
export function seemsMeantAsText(path: string, bytes: Buffer): boolean {
  // `#!`, or the byte-order mark of UTF-16.
  const opensAsText = /^(2321|fffe|feff)$/.test(bytes.toString("hex", 0, 2));
  return opensAsText || EXTENSIONS.has(extensionOf(path)) || BARE_NAME.test(posix.basename(path));
}
