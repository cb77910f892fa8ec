export const agents = ["claude", "codex", "gemini"] as const;

export type Agent = (typeof agents)[number];
