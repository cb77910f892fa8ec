export const formats = ["terminal", "markdown", "json", "html", "sarif", "adr", "rdjson"] as const;

export type Format = (typeof formats)[number];
