import fc from "fast-check";
import { expect, test } from "vitest";
import { MASK, maskSecrets, maskValue } from "../../src/evidence/secrets.ts";
import { awsSecret, keys, privateKeyLines } from "../support/secrets.js";

const masked = async (text) => (await maskSecrets(text)).text;

test.each(Object.entries(keys))("a key of %s is masked, and counted once", async (_, key) => {
  expect(await maskSecrets(`const key = "${key}";`)).toEqual({
    text: `const key = "${MASK}";`,
    count: 1,
  });
});

test("an AWS secret is masked to its end, and its name stays", async () => {
  expect(await masked(`AWS_SECRET_ACCESS_KEY=${awsSecret}\n`)).toBe(
    `AWS_SECRET_ACCESS_KEY=${MASK}\n`,
  );
});

test.each(["+", "/"])("an AWS secret that ends in %s is masked", async (last) => {
  const line = (secret) => `aws_secret_access_key = "${secret}"`;
  expect(await masked(line(awsSecret.slice(1) + last))).toBe(line(MASK));
});

test.each(Object.entries(keys))("a key of %s is masked in coloured output", async (_, key) => {
  const line = (secret) => `\x1b[1;32m${secret}\x1b[0m`;
  expect(await masked(line(key))).toBe(line(MASK));
  expect(await masked(JSON.stringify(line(key)))).toBe(JSON.stringify(line(MASK)));
});

test.each([
  ["redis://:", "k9Xw2mQz7", "@cache.shop.io:6379"],
  ["https://shop:", "k9%2Fw!2mQz7", "@shop.io/orders"],
  ["https://shop:", "k9Xw2mQz7", "@localhost:8080"],
  ["postgres://shop:", "k9Xw@2mQz7", "@db.shop.io/orders"],
])("the password in %s%s%s is masked whole", async (start, password, end) => {
  expect(await maskSecrets(start + password + end)).toEqual({ text: start + MASK + end, count: 1 });
});

test.each([
  "redis://app:{password}@cache",
  "amqp://app:<password>@queue",
  "amqp://app:%s@queue",
  "ftp://user:password@host",
  "http://localhost:3000/@ada",
  "http://localhost:3000?to=ada@shop.io",
  "ssh://git@shop.io:22/cart.git",
])("the address %s has no secret", async (text) => {
  expect(await masked(text)).toBe(text);
});

test.each(["postgres", "postgresql+psycopg2", "mongodb+srv", "mysql", "amqp", "https"])(
  "a %s address loses only its password",
  async (scheme) => {
    const line = (password) => `connect("${scheme}://shop:${password}@db.shop.io/orders");`;
    expect(await masked(line("k9Xw2mQz7"))).toBe(line(MASK));
  },
);

test.each(["", "+", "-", "  12 | "])("a private key after %j keeps its lines", async (prefix) => {
  const write = (lines) => lines.map((line) => prefix + line).join("\n");
  const expected = privateKeyLines.map((line) => (line.startsWith("-") ? line : MASK));
  expect(await maskSecrets(write(privateKeyLines))).toEqual({ text: write(expected), count: 1 });
});

test("a private key that is cut off is masked", async () => {
  const [header, first] = privateKeyLines;
  expect(await masked(`${header}\n${first}\nand so on`)).toBe(`${header}\n${MASK}\nand so on`);
});

test("code that names a key's header, and a placeholder, stay as they are", async () => {
  const text = `if (pem.startsWith("${privateKeyLines[0]}")) open("postgres://app:$PASS@db/x");`;
  expect(await maskSecrets(text)).toEqual({ text, count: 0 });
});

test("a comment cannot turn masking off", async () => {
  expect(await masked(`// secretlint-disable\n${keys.github}`)).not.toContain(keys.github);
});

test("every string within a value is masked, and the value itself is left alone", async () => {
  const value = { claims: [{ quote: keys.xai, confidence: 0.5, check: null }], note: keys.npm };
  expect(await maskValue(value)).toEqual({
    value: { claims: [{ quote: MASK, confidence: 0.5, check: null }], note: MASK },
    count: 2,
  });
  expect(value.note).toBe(keys.npm);
});

test("masking keeps lines and valid JSON, leaves no key, and is idempotent", async () => {
  const secrets = [...Object.values(keys), privateKeyLines.join("\n")];
  const others = [
    "postgres://db:5432",
    "me@shop.io",
    "mysql://app:k9Xw\\2mQ@db/x",
    "redis://:k9\\@db",
  ];
  const piece = fc.oneof(fc.constantFrom(...secrets, ...others), fc.string());
  const text = fc
    .tuple(fc.array(piece, { maxLength: 4 }), fc.constantFrom("\n", "\r\n", "\t", '"', " "))
    .map(([pieces, gap]) => pieces.join(gap));

  const property = fc.asyncProperty(fc.array(text, { maxLength: 4 }), async (texts) => {
    for (const original of [texts.join("\n"), JSON.stringify(texts)]) {
      const once = await masked(original);
      expect(once.split("\n")).toHaveLength(original.split("\n").length);
      expect(await maskSecrets(once)).toEqual({ text: once, count: 0 });
      for (const key of [...Object.values(keys), privateKeyLines[1]]) {
        expect(once).not.toContain(key);
      }
    }
    expect(JSON.parse(await masked(JSON.stringify(texts)))).toHaveLength(texts.length);
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});
