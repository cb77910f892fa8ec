import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import which from "which";
import { render } from "../../dist/index.js";
import { demos, demoVerdict, hostileVerdict, panelVerdict } from "../report/support/verdicts.js";
import { claim, clerk, position } from "../support/panel.js";
import { scratch } from "../support/scratch.js";

let browser;
beforeAll(async () => {
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const executablePath = names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  if (!executablePath) throw new Error(`These tests need one of ${names.join(", ")} on the PATH.`);
  browser = await chromium.launch({ executablePath });
});
afterAll(() => browser?.close());

/** A verdict's report in a tab. `troubles` gathers every request, message, error and dialog. */
async function open(verdict) {
  const file = join(scratch(), "report.html");
  writeFileSync(file, await render(await verdict, "html"));
  const url = pathToFileURL(file).href;
  const page = await browser.newPage();
  onTestFinished(() => page.close());

  const troubles = [];
  page.on("request", (request) => request.url() === url || troubles.push(request.url()));
  page.on("console", (message) => troubles.push(message.text()));
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("dialog", (dialog) => troubles.push(dialog.message()) && dialog.dismiss());
  await page.goto(url);
  return { page, troubles };
}

const screens = [
  { colorScheme: "light", width: 1200 },
  { colorScheme: "dark", width: 320 },
];

async function expectSound({ page, troubles }) {
  await page.$$eval("details", (all) =>
    all.map((details) => details.toggleAttribute("open", true)),
  );
  await page.evaluate(axe.source);
  for (const { colorScheme, width } of screens) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    const { violations } = await page.evaluate(() =>
      window.axe.run({ resultTypes: ["violations"] }),
    );
    const found = violations.map(({ id, nodes: [first] }) => [
      id,
      first.html,
      first.failureSummary,
    ]);
    expect(found, colorScheme).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
  }
  const deadLinks = await page.$$eval("a", (links) =>
    links.map((a) => a.getAttribute("href")).filter((to) => !document.getElementById(to.slice(1))),
  );
  expect(deadLinks).toEqual([]);
  expect(troubles).toEqual([]);
}

test.each(demos)("the %s report is accessible, fits a phone and asks for nothing", async (name) => {
  const verdict = await demoVerdict(name);
  const tab = await open(verdict);
  expect(await tab.page.locator("main h1").boundingBox()).toSatisfy(({ y }) => y < 150);
  // A claim has a card, or is named on the card of the one that it answers.
  const cards = await tab.page.locator(".claim").allTextContents();
  const isShown = (id) => cards.some((card) => card.startsWith(id) || card.includes(`(${id}`));
  expect(verdict.claims.map(({ id }) => id).filter((id) => !isShown(id))).toEqual([]);
  await expectSound(tab);
});

test("eight seats with long names fit too", async () => {
  const script = (n) => ({ position: position("no", claim(`Reason ${n}.`)), clerk: clerk() });
  const seats = Array.from({ length: 8 }, (_, n) => [`vendor-${n}:a-long-model-name`, script(n)]);
  await expectSound(await open(panelVerdict(Object.fromEntries(seats))));
});

test("hostile text is shown as it was written, and does nothing", async () => {
  const tab = await open(hostileVerdict());
  await expectSound(tab);
  expect(await tab.page.locator("script, img, b, [onload], [onerror]").count()).toBe(0);
  const words = await tab.page.locator(".claim").first().innerText();
  for (const trap of ["<script>alert(1)</script>", "\n::error::trap", "##[error]", "\\u001b[2J"]) {
    expect(words).toContain(trap);
  }
});

test("the keyboard leads from the picture to a claim's highlighted lines, and closes it", async () => {
  const { page } = await open(demoVerdict("panel"));
  const line = page.locator("details:has(#claim-C1) mark").first();
  expect(await line.isVisible()).toBe(false);

  const link = page.getByRole("link", { name: /The backfill skips tokens/ });
  await link.press("Enter");
  await line.waitFor();
  expect((await line.innerText()).trim()).toBe("if (row.expiresAt < now) continue;");
  expect(await line.locator(".t-keyword").allInnerTexts()).toEqual(["if", "continue"]);

  await page.locator("details:has(#claim-C1) > summary").press("Space");
  expect(await line.isVisible()).toBe(false);
});

test("a screen reader is told who made, attacked and gave up each claim", async () => {
  const { page } = await open(demoVerdict("panel"));
  const told = await page.locator(".picture").ariaSnapshot();
  expect(told).toContain("Made by seat-c. Attacked by seat-a and seat-b.");
  expect(told).toContain("Made by seat-c. Conceded by seat-a and seat-b.");
  expect(told).toContain("Made by seat-b. Attacked by seat-c. Given up by seat-b.");
});

test("in print every claim is open, on white", async () => {
  const { page } = await open(demoVerdict("panel"));
  await page.emulateMedia({ media: "print", colorScheme: "dark" });
  const shown = await page.$$eval(".history", (all) => all.map((part) => part.checkVisibility()));
  expect(new Set(shown)).toEqual(new Set([true]));
  const paper = await page.$eval(".decision", (card) => getComputedStyle(card).backgroundColor);
  expect(paper).toBe("rgb(255, 255, 255)");
});
