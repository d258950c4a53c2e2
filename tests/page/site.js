// Usage: site.js LIST. Goes from the list to each game's page and back. Prints their names, as JSON.

import assert from "node:assert/strict";
import { text, withBrowser } from "./browser.js";

await withBrowser(process.argv[2], async (open) => {
  const page = await open({ javaScriptEnabled: false, viewport: { width: 320, height: 568 } });
  const [list, names] = [page.url(), []];
  for (const card of await page.locator(".game").all()) {
    assert.equal(await card.locator("img").evaluate((picture) => picture.naturalWidth), 64);
    await card.click();
    await page.waitForSelector("#list");
    names.push(...(await text(page, "h1")));
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320, page.url());
    await page.click("#list");
    await page.waitForURL(list);
  }
  console.log(JSON.stringify(names));
});
