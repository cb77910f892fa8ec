import { pattern } from "../pattern.ts";

/** A file that a line of prose names. */
interface Mention {
  path: string;
  start: number;
  end: number;
}

/** Without a folder before it, only the extension tells `cart.py:80` from `cart.shop:80`. */
export const EXTENSIONS = new Set(
  `adoc asm astro bash bat bazel bicep bzl c cc cfg cjs clj cljs cmake cmd conf cpp cr cs cshtml
  csproj css csv cts cu cue cxx dart diff dockerfile ejs el elm env erb erl ex exs f90 feature fish
  fs fsx gd gemspec gleam glsl go gql gradle graphql groovy h haml hbs hcl hh hpp hrl hs htm html
  http ini ipynb j2 java jinja jl js json json5 jsonc jsonl jsx kt kts lean less liquid lisp lock
  log lua m md mdx mjs mk ml mli mm mod mts nim nix patch php pl plist pm prisma properties proto
  ps1 psm1 pug py pyi pyx r rake razor rb rego rkt rs rst s sass sbt scala scm scss sh sol sql sv
  svelte svg swift tcl tex tf tfvars tmpl toml tpl ts tsv tsx twig txt v vb vhd vim vue wgsl xaml
  xml yaml yml zig zsh`.split(/\s+/),
);

export const BARE_NAME = pattern()`^(?:
  (?:Make|Docker|Container|Gem|Rake|Proc|Just|Jenkins|Vagrant|Caddy|Pod|Pip)file(?:\.\w+)?|
  BUILD|CODEOWNERS|LICENSE|README|\.env(?:\.\w+)?|\.[a-z]+(?:rc|ignore|config|attributes))$`;
const SCRIPT_FOLDER =
  /^\.{1,2}\/|^\/(?:etc|home|Users)\/|(?:^|\/)(?:s?bin|scripts?|hooks|src|tools|\.\w+)\//;
const HOST = /^\/\/|^[\w.-]+\.(?:com|org|net|io|dev|ai|co|local)\//;
const PRODUCT = /^(?:Node|Next|Nuxt|Vue|Three|Express|React|Chart|D3)\.js$/;

/** A run of characters that a path may hold, with a scheme or a drive before it. */
const WORD = /(?:\bfile:\/{2,3})?(?:\/?\b[A-Za-z]:(?=[\\/]))?[\p{L}\p{M}\p{N}_.@+~%$/\\()[\]-]+/gu;
const LONGEST_PATH = 1024;

/** Brackets belong to a path in `app/(shop)/[id].tsx`, and not in `see(cart.py)`. */
const PATH_IN_WORD =
  /(?:(?<![^/\\([])\([\w.-]+\)(?=[/\\])|\[{1,2}[\w.-]+\]{1,2}(?=[/\\]|\.\w)|[^()[\]])+/g;

/** In backticks a path may hold spaces, unless it is rather a command or a stack frame. */
const START_WITH_SPACES = pattern("u")`
  \x60(?!(?:at|in|see|from|cat|vim?|code|node|git|File) )
  ((?:[\p{L}\p{N}_./\\:]+(?<!\.\w{1,4}|:\d*) ){1,3})$`;

/** Emphasis, an editor's `@`, and Chinese or Japanese prose touch a path with no space between. */
const LEAD = /^(?:[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]+(?=[a-z]{2})|[-@]|_(?=.*_\.?$))/u;

export function isFileName(path: string): boolean {
  const slashed = path.replaceAll("\\", "/");
  const name = slashed.slice(slashed.lastIndexOf("/") + 1);
  if (!name || HOST.test(slashed) || PRODUCT.test(path)) return false;
  if (BARE_NAME.test(name)) return true;

  const extension = /.\.([a-z][a-z\d]{0,11})$/i.exec(name)?.[1]?.toLowerCase();
  if (name === slashed) return EXTENSIONS.has(extension ?? "");
  return extension !== undefined || SCRIPT_FOLDER.test(slashed);
}

export function* findMentions(line: string): Generator<Mention> {
  for (const { 0: word, index } of line.matchAll(WORD)) {
    if (word.length > LONGEST_PATH || !/[./\\]|file|^[A-Z]{5}/.test(word)) continue;

    for (const part of word.matchAll(PATH_IN_WORD)) {
      const lead = LEAD.exec(part[0])?.[0] ?? "";
      const path = part[0].slice(lead.length).replace(/[._-]{1,3}$/, "");
      if (!isFileName(path)) continue;

      const start = index + part.index + lead.length;
      const head = headWithSpaces(line, start, path);
      yield {
        path: head + unescapeMarkdown(path),
        start: start - head.length,
        end: start + path.length,
      };
    }
  }
}

function headWithSpaces(line: string, start: number, path: string): string {
  if (line[start - 1] !== " ") return "";
  const before = line.slice(Math.max(0, start - 120), start);
  const match = START_WITH_SPACES.exec(before);
  // A backtick right after a word closes a span.
  if (!match?.[1] || /[^\s([*]/.test(before[match.index - 1] ?? " ")) return "";
  return /[/\\]|^\p{Lu}/u.test(match[1]) || !/[/\\]/.test(path) ? match[1] : "";
}

/** `test\_cart.py`, unless the backslashes are those of Windows. */
function unescapeMarkdown(path: string): string {
  return /\\[^_]/.test(path) ? path : path.replaceAll("\\_", "_");
}
