// Usage: phone.js PAGE. Insists that the screen and its controls can be seen together in small windows.

import assert from "node:assert/strict";
import { withBrowser } from "./browser.js";

const TOGETHER = "#screen, #run, #back, #play, #forward, #scrub, [data-level], #action, #place";

/** Runs in the page. Something is hidden if a side of it is outside the window, or under another. */
function hidden(elements) {
  const isSeen = (element) => {
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    const sides = [left + 2, y, right - 2, y, x, top + 2, x, bottom - 2];
    const at = (side) => document.elementFromPoint(sides[side], sides[side + 1]);
    return [0, 2, 4, 6].every((side) => element.contains(at(side)));
  };
  return elements.filter((element) => !isSeen(element)).map((it) => it.id || it.textContent);
}

await withBrowser(process.argv[2], async (open) => {
  for (const [width, height] of [
    [360, 640],
    [320, 568],
    [667, 320],
    [1366, 650],
  ]) {
    const page = await open({ viewport: { width, height }, hasTouch: width < 700 });
    const shows = async (selector) =>
      assert.deepEqual(await page.$$eval(selector, hidden), [], `at ${width}x${height}`);
    if (width > 700) await shows(TOGETHER);
    await shows("nav a:not(.minor, .home)");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);

    await page.locator(".rule .watch").last().click();
    await shows(`${TOGETHER}, #found, #forget`);
    const screen = await page.locator("#screen").boundingBox();
    assert.ok(screen.width >= 0.6 * Math.min(width, height), `${screen.width} of ${width}`);

    await page.selectOption("#run", { index: 2 });
    await page.$eval(".levels", (levels) => levels.scrollIntoView());
    await page.locator("[data-level]").last().click();
    await shows(`${TOGETHER}, #notice:not(:empty)`);
  }
});
