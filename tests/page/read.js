// Usage: read.js PAGE SELECTOR... Prints, as JSON, the visible text of each selector's elements with
// JavaScript off. Fails on a link that leads nowhere, and if a phone would scroll sideways.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { withBrowser } from "./browser.js";

const [file, ...selectors] = process.argv.slice(2);

await withBrowser(file, async (open) => {
  const page = await open({ javaScriptEnabled: false, viewport: { width: 360, height: 740 } });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  assert.equal(await page.locator("button:visible").count(), 0);
  for (const href of await page.$$eval("a", (links) => links.map((link) => link.href))) {
    const url = new URL(href);
    if (url.protocol === "file:") assert.ok(existsSync(url), `${href} leads nowhere`);
    if (/^#[\w-]+$/.test(url.hash)) assert.equal(await page.locator(url.hash).count(), 1, href);
  }
  const texts = {};
  for (const selector of selectors) {
    texts[selector] = await page.locator(selector).filter({ visible: true }).allInnerTexts();
  }
  console.log(JSON.stringify(texts));
});
