import { once } from "node:events";
import { createServer, request as forward } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { apiSeat } from "../../../src/seats/api/api-seat.ts";
import { mockApi } from "../../support/mock-api.js";
import { ANSWER, request } from "./ask.js";

/** A proxy that hands every plain request to the mock API, and refuses every tunnel. */
async function behindProxy() {
  const api = await mockApi([{ text: ANSWER }]);
  const asked = [];
  const proxy = createServer((incoming, outgoing) => {
    asked.push(incoming.url);
    const { method, headers } = incoming;
    const relay = (response) => response.pipe(outgoing.writeHead(200, response.headers));
    incoming.pipe(forward(api.url + new URL(incoming.url).pathname, { method, headers }, relay));
  });
  proxy.on("connect", ({ url }, socket) => {
    asked.push(url);
    socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    api.close();
    proxy.close().closeAllConnections();
  });
  return { api, asked, address: `127.0.0.1:${proxy.address().port}` };
}

const askAt = (baseUrl, env) =>
  apiSeat({ kind: "api", provider: "compatible", model: "m", baseUrl }, env).ask(request());

test("HTTPS_PROXY is asked for a tunnel, and its refusal is told", async () => {
  const { asked, address } = await behindProxy();
  const reply = await askAt("https://models.invalid/v1", { HTTPS_PROXY: `http://${address}` });
  expect(asked).toEqual(["models.invalid:443"]);
  expect(reply.message).toMatch(/proxy.*403/i);
});

test("a proxy typed without its scheme carries a request, but none to this machine", async () => {
  const { api, asked, address } = await behindProxy();
  const env = { http_proxy: address };
  expect((await askAt("http://models.invalid/v1", env)).text).toBe(ANSWER);
  expect((await askAt(`${api.url}/v1`, env)).text).toBe(ANSWER);
  expect(asked).toEqual(["http://models.invalid/v1/chat/completions"]);
});

test("a proxy that is no address is named, and its password is not shown", async () => {
  const reply = await askAt("https://models.invalid/v1", { HTTPS_PROXY: "http://me:hunter2@:x" });
  expect(reply.message).toContain("HTTPS_PROXY");
  expect(JSON.stringify(reply)).not.toContain("hunter2");
});
