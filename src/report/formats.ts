export const formats = ["terminal", "markdown", "json", "html", "sarif", "rdjson"] as const;

export type Format = (typeof formats)[number];
