/** The claims that a prompt relays, as objects. */
export function relayed(prompt) {
  return prompt
    .split("\n")
    .filter((line) => line.startsWith('{"id":'))
    .map((line) => JSON.parse(line));
}

/** Replaces each `"=first words"` in an answer by the id of the relayed claim that starts so. */
export function withIds(answer, prompt) {
  const claims = relayed(prompt);
  return JSON.stringify(answer, (_, value) => {
    if (typeof value !== "string" || !value.startsWith("=")) return value;
    return claims.find(({ claim }) => claim?.startsWith(value.slice(1)))?.id ?? value;
  });
}

/** A script maps each step to an answer, or to a list of them for its calls in order. */
export function turnOf(script, step, turn) {
  const answers = script[step];
  return Array.isArray(answers) ? (answers[turn] ?? answers.at(-1)) : answers;
}
