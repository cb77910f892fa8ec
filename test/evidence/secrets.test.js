import fc from "fast-check";
import { expect, test } from "vitest";
import { MASK, MASKS } from "../../src/evidence/secrets/mask.ts";
import * as secrets from "../../src/evidence/secrets.ts";
import { namedSecrets } from "../support/named-secrets.js";
import { awsSecret, keys, privateKeyLines } from "../support/secrets.js";

/** Masks differ from run to run, so most tests read them all as one. */
const alike = (value) => JSON.parse(JSON.stringify(value).replace(MASKS, MASK));
const maskSecrets = async (text, path) => alike(await secrets.maskSecrets(text, path));
const maskValue = async (value) => alike(await secrets.maskValue(value));
const masked = async (text, path) => (await maskSecrets(text, path)).text;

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
  "https://user:pass@example.com",
  "https://user:pa@ss@example.com",
  "https://user:p%40ssw0rd@example.com",
  "postgres://postgres:postgres@localhost/shop",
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
  const known = [...Object.values(keys), privateKeyLines.join("\n")];
  const others = [
    "postgres://db:5432",
    "me@shop.io",
    "mysql://app:k9Xw\\2mQ@db/x",
    "redis://:k9\\@db",
  ];
  const piece = fc.oneof(fc.constantFrom(...known, ...others), fc.string());
  const text = fc
    .tuple(fc.array(piece, { maxLength: 4 }), fc.constantFrom("\n", "\r\n", "\t", '"', " "))
    .map(([pieces, gap]) => pieces.join(gap));

  const property = fc.asyncProperty(fc.array(text, { maxLength: 4 }), async (texts) => {
    for (const original of [texts.join("\n"), JSON.stringify(texts)]) {
      const { text: once } = await secrets.maskSecrets(original);
      expect(once.split("\n")).toHaveLength(original.split("\n").length);
      expect(await secrets.maskSecrets(once)).toEqual({ text: once, count: 0 });
      for (const key of [...Object.values(keys), privateKeyLines[1]]) {
        expect(once).not.toContain(key);
      }
    }
    expect(JSON.parse(await masked(JSON.stringify(texts)))).toHaveLength(texts.length);
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

test("a mask is one plain word, the same for one secret and another for the next", async () => {
  const text = [keys.github, keys.npm, keys.github].join(" ");
  const [first, second, third] = (await secrets.maskSecrets(text)).text.split(" ");
  expect(first).toMatch(/^masked_secret_\w{8}$/);
  expect(third).toBe(first);
  expect(second).not.toBe(first);
});

test("a mask cannot be worked out from a guess at its secret", async () => {
  const under = (key) => secrets.maskSecrets(keys.github, undefined, { key });
  expect(await under("one")).not.toEqual(await under("another"));
});

test.each(namedSecrets)("%s loses its secrets and nothing else", async (path, text) => {
  const once = await secrets.maskSecrets(text.replace(/[«»]/g, ""), path);
  expect(alike(once.text)).toBe(text.replace(/«.*?»/g, MASK));
  expect(await secrets.maskSecrets(once.text, path)).toEqual({ text: once.text, count: 0 });
});

test.each([
  ["a.js", "const password = request.body.password; let token = lexer.next(2);"],
  ["a.js", 'const query = "password="+word1+"&user="+name;'],
  ["a.js", 'line = "//registry/:_authToken=" + token + "\\n"; SG.Mail2.sendWithRetryAndBackoff();'],
  ["a.js", 'a=1;password=e.value2;pick(["password", "address2"]); bypass = "route-66";'],
  ["a.js", 'const kinds = { token: "identifier", RESET_PASSWORD: "reset_password" };'],
  ["a.js", "const found = /token='[a-z0-9]{16,40}'/.exec(page);"],
  ["a.py", 'def log_in(password: str = None, secret=b""): return f"password={password}"'],
  ["a.test.js", 'expect(isStrong({ password: "Tr0ub4dor&3" })).toBe(true);'],
  ["a.yml", "password: <%= ENV['DB_PASSWORD'] %>\nsecret: *shared\npassword:\n  type: string"],
  ["a.yml", "password: changeme\ntoken: your-api-key-here\nid-token: write\nmax_tokens: 4096"],
  ["a.yml", "token: $\x7b{ secrets.TOKEN }}\npassword: /run/secrets/db\nexistingSecret: shop-db-2"],
  ["a.yml", "script: |\n  const token = core.getInput('token');\n  password: user.password,"],
  ["a.sh", 'PASSWORD="$1"\nTOKEN=$(cat token)\nexport DB_PASSWORD=$DB_PASSWORD'],
  ["a.sh", 'PASSWORD="x1$(fetch-it)"'],
  ["a.toml", "password = 123987\nsecret = true"],
  ["locales/de.json", '{ "password": "Passwort" }'],
  ["package.json", '{ "generate-password": "^1.7.1", "reset-password": "node reset.js" }'],
])("in %s, %j is no secret", async (path, text) => {
  expect(await masked(text, path)).toBe(text);
});

test("each part of a diff is read as its file", async () => {
  const diff = (old, made) =>
    `--- a/db.yml\n+++ b/db.yml\n@@ -2 +2 @@\n-  password: ${old}\n+  password: ${made}\n` +
    "--- a/db.js\n+++ b/db.js\n@@ -1 +1 @@\n-password: swordfish\n+password: marlin\n";
  expect(await masked(diff("swordfish", "marlin"))).toBe(diff(MASK, MASK));
});

test.each([
  ["Latin-1", (text) => Buffer.from(text, "latin1")],
  ["UTF-16", (text) => Buffer.from(`\uFEFF${text}`, "utf16le")],
  ["big-endian UTF-16", (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16()],
])("a file in %s keeps its other bytes", async (_, encode) => {
  const text = `größe=1\r\npassword=swordfish\r\n`;
  const { bytes } = await secrets.maskFile("a.ini", encode(text));
  expect(bytes).toEqual(encode((await secrets.maskSecrets(text, "a.ini")).text));
  expect(bytes).not.toEqual(encode(text));
});

test("a binary file loses its key and keeps its length", async () => {
  const program = Buffer.from(`\0\0\xff ${keys.github}\0`, "latin1");
  const { bytes } = await secrets.maskFile("a.out", program);
  expect([bytes.length, bytes.includes(keys.github)]).toEqual([program.length, false]);
});
