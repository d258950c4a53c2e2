// Usage: copy.js PAGE. Prints, as JSON, what each Copy button copies, by the id of its part of the page.

import { withBrowser } from "./browser.js";

await withBrowser(process.argv[2], async (open) => {
  const page = await open({ permissions: ["clipboard-read", "clipboard-write"] });
  const copied = {};
  for (const button of await page.locator(".copy").all()) {
    await button.click();
    await button.filter({ hasText: "Copied" }).waitFor();
    const part = await button.evaluate((button) => button.closest("[id]").id);
    copied[part] = await page.evaluate(() => navigator.clipboard.readText());
  }
  console.log(JSON.stringify(copied));
});
