/** One commit of a patch. A plain diff is a series of one. */
export interface Step {
  /** A mail's headers and message, if it has any. */
  mail?: string;
  /** The part of the diff for each file. A diff without git's headers is one part. */
  sections: string[];
}

export interface Series {
  steps: Step[];
  /** How many folders, such as `a/`, stand before each name. */
  depth: number;
  hasContext: boolean;
  /** Files that `diff -r` names with no lines, as binary or as being on one side only. */
  mentioned: string[];
  /** `git log -p` prints the newest commit first, unless it is told otherwise. */
  isLog: boolean;
}

const MAIL = /(?<=\n)(?=From [\da-f]{40,64} )/;
const LOG_ENTRY = /(?<=\n)(?=commit [\da-f]{40,64}\b)/;
const SECTION = /(?<=\n)(?=diff --git )/;
const DIFFSTAT = /\n---\n [^\n|]+ \| +(?:\d|Bin)/;

/** Cuts a patch into steps that git can apply one after another. Each character is one byte. */
export function readSeries(given: string): Series {
  const patch = normalise(given);
  const isMail = MAIL.test(`\n${patch}`);
  const isLog = !isMail && LOG_ENTRY.test(`\n${patch}`);
  const commits = isMail || isLog ? patch.split(isMail ? MAIL : LOG_ENTRY) : [patch];

  let steps: Step[] = commits.map((commit) => {
    // A message may quote a diff.
    const message = isMail ? Math.max(commit.search(DIFFSTAT), 0) : 0;
    const [head = "", ...sections] = `\n${commit.slice(message)}`.split(SECTION);
    const mail = isMail ? commit.slice(0, message) + head.slice(1) : undefined;
    return { mail, sections: head.includes("\n@@ -") && !isMail ? [head, ...sections] : sections };
  });
  if (!isMail && !isLog) steps = steps.flatMap(({ sections }) => splitAtRepeats(sections));
  steps = steps.filter(({ sections }) => sections.length > 0);
  // Git says best what is wrong with it.
  if (steps.length === 0) steps = [{ sections: [patch] }];

  const sections = steps.flatMap((step) => step.sections);
  const hasContext = sections.some((section) => /\n[-+@][^\n]*\n /.test(section));
  const mentioned = sections.filter((it) => !it.startsWith("diff --git ")).flatMap(mentionedIn);
  return { steps, depth: depthOf(sections[0] ?? ""), hasContext, mentioned, isLog };
}

function mentionedIn(section: string): string[] {
  return Buffer.from(section, "latin1")
    .toString()
    .split("\n")
    .flatMap((line) => {
      if (line.startsWith("Only in ")) return line.slice("Only in ".length).replace(/\/?: /, "/");
      const isBinary = line.startsWith("Binary files ") && line.endsWith(" differ");
      return isBinary ? line.slice(line.lastIndexOf(" and ") + 5, -" differ".length) : [];
    });
}

/** Undoes what an editor or a clipboard did. A patch of a CRLF file has no CR in its headers. */
function normalise(text: string): string {
  const bare = text.replace(/^\xEF\xBB\xBF/, "");
  const savedOnWindows = /(?:^|\n)(?:diff --git|@@|\+\+\+) [^\n]*\n/
    .exec(bare)?.[0]
    .endsWith("\r\n");
  const patch = savedOnWindows ? bare.replaceAll("\r\n", "\n") : bare;
  return patch.endsWith("\n") ? patch : `${patch}\n`;
}

/** Diffs that were pasted together: where a file's name comes again, a later one has begun. */
function splitAtRepeats(sections: readonly string[]): Step[] {
  const steps: Step[] = [];
  let written = new Set<string>();
  for (const section of sections) {
    const header = headerOf(section);
    const name = lastName(header);
    const source = lastName(/\nrename from ([^\n]+)/.exec(section)?.[1] ?? header);
    if (steps.length === 0 || written.has(source) || written.has(name)) {
      steps.push({ sections: [] });
      written = new Set();
    }
    written.add(name);
    steps.at(-1)?.sections.push(section);
  }
  return steps;
}

function depthOf(section: string): number {
  if (!section.startsWith("diff --git ")) {
    const [, before = "", after = ""] =
      /(?:^|\n)--- ([^\t\n]+)(?:\t[^\n]*)?\n\+\+\+ ([^\t\n]+)/.exec(section) ?? [];
    return before.startsWith(after) || !after.includes("/") ? 0 : 1;
  }
  const header = headerOf(section);
  const source = /\n(?:rename|copy) from ([^\n]+)/.exec(section)?.[1]?.replaceAll('"', "");
  if (source) return header.slice(0, header.indexOf(`${source} `)).split("/").length - 1;

  // The header names one file twice, and the name may hold spaces.
  for (const { index } of header.matchAll(/ /g)) {
    const [left, right] = [header.slice(0, index).split("/"), header.slice(index + 1).split("/")];
    if (left.length !== right.length || left.at(-1) !== right.at(-1)) continue;
    return left.findLastIndex((folder, at) => folder !== right[at]) + 1;
  }
  return 1;
}

function headerOf(section: string): string {
  return /^diff --git ([^\n]{0,8192})/.exec(section)?.[1]?.replaceAll('"', "") ?? "";
}

function lastName(names: string): string {
  return names.replaceAll('"', "").split(/[ /]/).at(-1) ?? "";
}
