import { randomUUID } from "node:crypto";
import { resolve } from "node:path";
import { renderBrief } from "../brief/render.ts";
import { branchOf } from "../evidence/change/revisions.ts";
import { findCommit } from "../evidence/git.ts";
import { holdsHome, tracksFiles } from "../evidence/project-files.ts";
import { maskValue } from "../evidence/secrets.ts";
import type { SnapshotPlan } from "../evidence/snapshot/plan.ts";
import { type Case, Checkout, FORMAT, type Seating, Settings } from "../hearing/case.ts";
import { isInChat } from "../hearing/chat-files.ts";
import { newRunId } from "../hearing/store.ts";
import { loadProtocol, type ProtocolName } from "../protocols/catalog.ts";
import type { Preparation } from "../protocols/declaration.ts";
import { listOf } from "../report/phrases.ts";
import { TribunalError } from "../system/error.ts";
import { limits } from "../system/limits.ts";
import { shellWord } from "../system/shell-word.ts";
import { readTextFile } from "../system/text-file.ts";
import { artifactFiles } from "./artifact-files.ts";
import { chooseSeats } from "./choose-seats.ts";
import { checkOut } from "./deliver.ts";
import { type RunRequest, settingsOf } from "./request.ts";
import { checkBench, specsFor, withRoles } from "./seating.ts";
import { refuseMissingDefaults } from "./stand-ins.ts";
import type { StoredCase } from "./stored.ts";

/** What a snapshot needs of a case. It is settled before the seats are. */
export type Outline = Pick<Case, "run" | "snapshot">;

/** Testing seats that were not named takes a while: `meanwhile` is called as that starts. */
export async function draftCase(
  protocol: ProtocolName,
  prepared: Preparation,
  request: RunRequest,
  meanwhile?: (outline: Outline) => void,
): Promise<StoredCase> {
  const run = newRunId();
  const { cwd: project } = request;
  const settings = Settings.parse({ ...settingsOf(request), waitOutQuota: false });
  if (settings.out) checkOut(settings.out);
  const ownChecks = ownChecksOf(request);

  const { files = [] } = request;
  const piped: Record<string, string> = files.includes("-")
    ? { "stdin.txt": await readPiped(request) }
    : {};

  const { notes, ...reach } = await reachOf(request);
  const { firstExtras = [], ...plan } = prepared.snapshot ?? {};
  const extras = { ...plan.extras, ...piped };
  const masked = await maskValue({ brief: prepared.brief, rules: prepared.rules, extras });
  if (masked.count > 0)
    notes.push("Secrets in what you gave were masked before it was sent or stored.");

  const { brief, rules } = masked.value;
  const snapshot: SnapshotPlan = {
    project,
    ...reach,
    files: files.filter((path) => path !== "-").map((path) => resolve(project, path)),
    include: [...(request.include ?? [])],
    history: false,
    ...plan,
    firstExtras: [...firstExtras, ...Object.keys(piped)],
    extras: { "brief.md": renderBrief(brief), ...masked.value.extras },
  };
  snapshot.files.push(...artifactFiles(brief, snapshot, request.briefFile));
  const seated = await seat(protocol, prepared, request, () => meanwhile?.({ run, snapshot }));
  const readable = snapshot.wholeProject ? project : "the files that you named";
  return {
    format: FORMAT,
    run,
    protocol,
    parent: prepared.parent,
    checkout: Checkout.parse(prepared.checkout ?? (await checkoutOf(project))),
    openedAt: new Date().toISOString(),
    seed: randomUUID(),
    brief,
    rules,
    seating: seated.seating,
    settings,
    snapshot,
    ownChecks,
    caveat: request.caveat,
    demo: request.demo,
    configFile: request.config && resolve(request.config),
    receives:
      prepared.receives ?? `the brief, the others' claims, and what it reads of ${readable}`,
    notes: [...seated.notes, ...notes, ...(prepared.receives ? [] : codeless(seated, snapshot))],
  };
}

function codeless({ seating }: { seating: Seating }, plan: SnapshotPlan): string[] {
  const names = seating.specs.filter(isInChat).map(({ name }) => name);
  const hasFiles = plan.files.length > 0 || plan.firstExtras?.length;
  if (names.length === 0 || hasFiles) return [];
  return [
    `${listOf(names)} will see no code, as a chat window cannot open the project. ` +
      "Name the files that matter with --file.",
  ];
}

/** Only a review needs git, so a machine without it has no checkout. */
export async function checkoutOf(project: string): Promise<Partial<Checkout>> {
  const [branch, commit] = await Promise.all([
    branchOf(project, "HEAD").catch(() => undefined),
    findCommit(project, "HEAD").catch(() => undefined),
  ]);
  return { branch, commit: commit?.id };
}

/** The home folder, and any folder above it, is no project. */
async function reachOf({ cwd, env, project: wholeProject }: RunRequest) {
  if (!holdsHome(cwd, env)) return { wholeProject, notes: [] as string[] };
  const isRepository = wholeProject && (await tracksFiles(cwd));
  const note = isRepository
    ? `${cwd} holds your home folder, so seats read only the files that git tracks in it.`
    : `${cwd} holds your home folder, so this run has no project. Name one with --cwd.`;
  return { wholeProject: isRepository, trackedOnly: true, notes: wholeProject ? [note] : [] };
}

async function seat(
  protocol: ProtocolName,
  prepared: Preparation,
  request: RunRequest,
  onTest: () => void,
): Promise<{ seating: Seating; notes: string[] }> {
  const { around, signal, smokeTest, timeout: timeoutSeconds } = request;
  const {
    bench = (await loadProtocol(protocol)).seats,
    roles = {},
    spareRole,
    notes = [],
  } = prepared;
  const named = prepared.seats ?? (request.seats?.length ? request.seats : request.defaultSeats);
  if (named) {
    const sitting = specsFor(named, around);
    if (prepared.defaults && !request.dryRun) {
      await refuseMissingDefaults(sitting, prepared.defaults, around);
    }
    checkBench(sitting, bench, request.allowSameFamily);
    return { seating: withRoles(sitting, roles, around), notes: [...notes] };
  }

  const most = Math.min(request.maxSeats, bench.most + (spareRole ? 1 : 0));
  const onNote = (text: string) =>
    request.onEvent?.({ type: "note", text, at: new Date().toISOString() });
  const test = smokeTest && !request.dryRun ? { timeoutSeconds, signal, onNote } : undefined;
  if (test) onTest();
  const found = await chooseSeats(around, { most, test, isCapped: request.maxCost !== undefined });
  const canSpare = spareRole && found.chosen.length > 2;
  const officer = canSpare ? (roles[spareRole] ?? found.chosen.at(-1)?.name) : undefined;
  const sitting = found.chosen.filter(({ name }) => name !== officer).slice(0, bench.most);
  const seating = withRoles(sitting, canSpare ? { ...roles, [spareRole]: officer } : roles, around);
  return { seating, notes: [...notes, ...found.notes] };
}

async function readPiped({ signal }: RunRequest): Promise<string> {
  const text = await readTextFile("-", "The file", limits.fileBytes, signal);
  if (text.trim()) return text;
  throw new TribunalError(
    "input",
    "--file - got nothing on stdin.",
    "Pipe one thing in, and name the rest.",
  );
}

/** Read as a name and a command, `CI=true npm test` would run `true`, and pass. */
const SETS_VARIABLE = /^[A-Z][A-Z\d_]*=(?:true|false|yes|test|\d+) +[\w./]/;

function ownChecksOf({ checks = {} }: RunRequest): Case["ownChecks"] {
  return Object.entries(checks).map(([name, command]) => {
    if (SETS_VARIABLE.test(`${name}=${command}`)) {
      const problem = `The check "${name}=${command}" starts with a variable, and has no name.`;
      const named = shellWord(`tests=${name}=${command}`);
      throw new TribunalError("usage", problem, `Put a name first: --check ${named}.`);
    }
    if (/^[\w-]{1,40}$/.test(name) && command.trim()) return { name, command };
    const next = "Write it as NAME=COMMAND, with a name of letters and digits: tests=npm test.";
    throw new TribunalError("usage", `The check "${name}" is not well formed.`, next);
  });
}
