import { z } from "zod";
import { type CommonOptions, commonOptions } from "../options/common.ts";
import type { Options } from "../options/option.ts";
import type { Declaration } from "./declaration.ts";
import { type ProtocolName as Name, protocolList, protocolNames } from "./list.ts";
import type { Protocol } from "./protocol.ts";

export const ProtocolName = z.enum(protocolNames);
export type ProtocolName = Name;

type Declared<Of extends Name> = Awaited<ReturnType<(typeof protocolList)[Of]["load"]>>;

export type OwnOptions<Of extends Name> = Declared<Of>["options"];

export type VerdictOf<Of extends Name> = z.infer<
  Awaited<ReturnType<Declared<Of>["loadProtocol"]>>["Verdict"]
>;

export type Verdict = VerdictOf<Name>;

export const loadDeclaration = (name: Name): Promise<Declaration> => protocolList[name].load();

export async function loadProtocol(name: Name): Promise<Protocol> {
  return (await loadDeclaration(name)).loadProtocol();
}

export function loadDeclarations(): Promise<(Declaration & { name: Name })[]> {
  return Promise.all(
    protocolNames.map(async (name) => ({ name, ...(await loadDeclaration(name)) })),
  );
}

/** All that a protocol takes: its own options first, and they outrank the common ones. */
export function optionsOf({ options }: Declaration): CommonOptions & Options {
  return { ...options, ...commonOptions, ...options };
}

export async function parseVerdict(name: Name, data: unknown): Promise<Verdict> {
  // The list pairs each name with its verdict.
  return (await loadProtocol(name)).Verdict.parse(data) as Verdict;
}
