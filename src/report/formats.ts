export const formats = ["terminal", "markdown", "json", "html", "sarif"] as const;

export type Format = (typeof formats)[number];
