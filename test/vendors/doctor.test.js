import { readdirSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { storeFolder } from "../../src/hearing/store.ts";
import { answering, smokeReply } from "./support/hearing.js";
import { allClis, installed, releases } from "./support/install.js";
import { machine, seatFlags } from "./support/machine.js";
import { profiles } from "./support/profiles.js";

beforeAll(() => Promise.all(allClis.map(installed)));

/** A model that does the sum, and reads the span with its CLI's own tool. */
function model(request, store) {
  const { caller, text, toolResults } = request;
  const smoke = smokeReply(request);
  if (smoke) return smoke;

  const [, from, to, path] = /Copy lines (\d+) to (\d+) of (\S+)\./.exec(text);
  if (toolResults.length === 0) {
    const found = readdirSync(store, { recursive: true }).find((name) => name.endsWith(path));
    return profiles[caller].read(join(store, found));
  }
  const lines = toolResults[0].match(/(?<=^|[\s"→]|\\n)[\da-f]{10}\b/g) ?? [];
  return answering(request, { lines: lines.slice(from - 1, to) });
}

test("doctor finds the real CLIs' versions, and calls no model", async (context) => {
  const { tribunal, requests } = await machine(context, { clis: allClis, script: [] });

  const { json } = await tribunal("doctor", "--json");

  const found = json.seats.filter((seat) => seat.installed);
  expect(found).toMatchObject(allClis.map((name) => ({ name, version: releases[name][1] })));
  expect(requests).toEqual([]);
});

test.for(allClis)("%s passes the smoke test and the read test", async (cli, context) => {
  const script = (request) => model(request, storeFolder(env));
  const { tribunal, env } = await machine(context, { clis: [cli], script });

  const { json } = await tribunal(
    "doctor",
    ...seatFlags(cli),
    "--smoke-test",
    "--read-test",
    "--json",
  );

  const passed = { result: "passed" };
  expect(json.seats).toMatchObject([{ ready: true, smokeTest: passed, readTest: passed }]);
});
