/** A redirect would carry the key to an address that the user never named. */
export const fetchInPlace: typeof fetch = (url, init) =>
  fetch(url, { ...init, redirect: "manual" });

/**
 * In the Responses API a reasoning item need not have a status, but xAI's adapter drops every
 * event with such an item, the last one too. Quotes within a JSON string are escaped, so the
 * model's own text is never touched.
 */
export const fetchWithStatuses: typeof fetch = async (url, init) => {
  const response = await fetchInPlace(url, init);
  if (!response.ok || !response.body) return response;

  let rest = "";
  const mending = new TransformStream<string, string>({
    transform(chunk, stream) {
      const end = chunk.lastIndexOf("\n") + 1;
      const lines = end > 0 ? rest + chunk.slice(0, end) : "";
      rest = end > 0 ? chunk.slice(end) : rest + chunk;
      stream.enqueue(lines.replace(/"type": ?"reasoning"/g, '"status":"completed",$&'));
    },
  });
  const text = response.body.pipeThrough(new TextDecoderStream()).pipeThrough(mending);
  return new Response(text.pipeThrough(new TextEncoderStream()), response);
};
