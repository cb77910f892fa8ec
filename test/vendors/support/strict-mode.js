const keywords = new Set(
  [
    "type description enum const anyOf properties required additionalProperties items",
    "minItems maxItems minLength maxLength pattern",
    "minimum maximum exclusiveMinimum exclusiveMaximum multipleOf",
  ].flatMap((line) => line.split(" ")),
);

/**
 * Why OpenAI's strict mode would refuse a schema. Codex sends one on unread, so only the vendor's
 * server would tell.
 */
export function strictFaults(schema, path = "#") {
  const { type, properties = {}, required = [], items, anyOf = [] } = schema;
  const faults = [
    path === "#" && type !== "object" && "is not an object",
    !type && anyOf.length === 0 && "has no type",
    schema.enum?.length === 0 && "has an empty enum",
    type === "object" && schema.additionalProperties !== false && "allows other fields",
    ...Object.keys(schema).map((word) => !keywords.has(word) && `uses ${word}`),
    ...Object.keys(properties).map((name) => !required.includes(name) && `may leave out ${name}`),
  ];
  const parts = Object.entries({ ...properties, ...anyOf, ...(items && { "[]": items }) });
  return [
    ...faults.filter(Boolean).map((fault) => `${path} ${fault}`),
    ...parts.flatMap(([name, part]) => strictFaults(part, `${path}/${name}`)),
  ];
}
