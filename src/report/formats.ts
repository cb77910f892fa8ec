export const formats = ["terminal", "markdown", "json", "sarif"] as const;

export type Format = (typeof formats)[number];
