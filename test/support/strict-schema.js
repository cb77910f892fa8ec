/** All that OpenAI's strict mode would refuse in a JSON Schema, as `path: fault`. */
export function strictFaults(schema, path = "$") {
  const { type, properties = {}, required = [], items, anyOf = [] } = schema;
  const banned = ["oneOf", "allOf", "not", "default", "$schema"].filter((key) => key in schema);
  const faults = [
    ...banned,
    !type && anyOf.length === 0 && "no type",
    schema.enum?.length === 0 && "an empty enum",
    type === "object" && schema.additionalProperties !== false && "open to other fields",
    ...Object.keys(properties).map((key) => !required.includes(key) && `${key} is optional`),
  ];
  return [
    ...faults.filter(Boolean).map((fault) => `${path}: ${fault}`),
    ...Object.entries(properties).flatMap(([key, field]) => strictFaults(field, `${path}.${key}`)),
    ...[items ?? [], anyOf].flat().flatMap((inner) => strictFaults(inner, `${path}[]`)),
  ];
}
