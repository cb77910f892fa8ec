import { commonOptions } from "../options/common.ts";
import {
  loadDeclaration,
  loadDeclarations,
  optionsOf,
  ProtocolName,
} from "../protocols/catalog.ts";
import { convene } from "../runs/convene.ts";
import type { Notice } from "../runs/notice.ts";
import { type Bounds, checkBudgets, confinedPath, confinedProject } from "./bounds.ts";
import { checkConsent, confirmed } from "./consent.ts";
import { inputSchema, readInput, shapeOf, sharedShapeOf } from "./inputs.ts";
import type { Opened } from "./starting-runs.ts";

export async function conveneInput() {
  const protocols = await loadDeclarations();
  const purposes = protocols.map(({ name, about }) => `${name}: ${about.purpose}.`);
  const owners = protocols.map(({ name, options }) => {
    const own = Object.entries(options).filter(([key]) => !(key in commonOptions));
    return { name, options: Object.fromEntries(own) };
  });
  return inputSchema({
    protocol: ProtocolName.describe(purposes.join(" ")),
    ...shapeOf(commonOptions),
    confirmed,
    ...sharedShapeOf(owners),
  });
}

export interface ConveneInput {
  protocol: ProtocolName;
  cwd?: string;
  confirmed?: boolean;
}

/** Opens a run, and hands it to a process of its own. */
export async function open(
  { protocol, cwd, confirmed, ...input }: ConveneInput,
  bounds: Bounds,
  signal: AbortSignal,
): Promise<Opened> {
  const project = confinedProject(bounds, cwd);
  const options = optionsOf(await loadDeclaration(protocol));
  const given = readInput(options, input, (path) => confinedPath(bounds, project, path), protocol);
  await checkBudgets(bounds, project, given);

  let notice: Notice | undefined;
  const result = await convene(protocol, {
    ...given,
    cwd: project,
    config: bounds.config,
    detach: true,
    signal,
    confirm(shown) {
      notice = shown;
      return checkConsent(shown, confirmed) && !signal.aborted;
    },
  });
  return { result, notice };
}
