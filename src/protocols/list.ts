const listed = <Loaded>(summary: string, load: () => Promise<Loaded>) => ({ summary, load });

/** Every protocol. Nothing is loaded until it is needed, so that `--help` stays instant. */
export const protocolList = {
  review: listed("review a change", () => import("./review/declaration.ts")),
  panel: listed("decide a costly question", () => import("./panel/declaration.ts")),
  debate: listed("argue, question or attack a plan", () => import("./debate/declaration.ts")),
  committee: listed("choose under a weighted rubric", () => import("./committee/declaration.ts")),
  duel: listed("make one answer better", () => import("./duel/declaration.ts")),
  tiebreak: listed("settle close scores or two reviews", () => import("./tiebreak/declaration.ts")),
};

export type ProtocolName = keyof typeof protocolList;

export const protocolNames = Object.keys(protocolList) as ProtocolName[];
