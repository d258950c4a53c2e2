// Usage: controls.js PAGE. Works the replay of the corridor that tests/cli/page.rs sets up.

import assert from "node:assert/strict";
import { isAt, isPlaying, text, withBrowser } from "./browser.js";

function box(path) {
  const { x, y, width, height } = path.getBBox();
  return [x, y, width, height];
}

const [WIN, LOSS, ODD] = ["win.jsonl", "loss.jsonl", "</script><img src=x>&#.jsonl"];

async function buttons(page) {
  await isAt(page, WIN, 1, 0);
  await page.click("#back");
  await page.click("#forward");
  await isAt(page, WIN, 1, 1);
  assert.deepEqual(await text(page, "#action, #fired .lit, .lit h4"), ["Right", "walk", "walk"]);
  // The dot left (0, 10) for (1, 10).
  assert.deepEqual(await page.$eval("#outline", box), [0, 10, 2, 1]);
  assert.deepEqual(await page.$eval("#ignored", box), [8, 1, 32, 4]);
  assert.equal(await page.isVisible("#hatched"), true);
  assert.equal(await page.isVisible("#click"), false);
  await page.uncheck("#marked");
  assert.equal(await page.isVisible("#outline"), false);
  assert.equal(await page.isVisible("#hatched"), false);
  await page.check("#marked");
  assert.equal(await page.isVisible("#outline"), true);

  await page.click("[data-level='2']");
  await isAt(page, WIN, 2, 0);
  assert.deepEqual(await text(page, "[aria-current=true], .lit h4"), ["2"]);
  await page.fill("#scrub", "5");
  await isAt(page, WIN, 1, 5);
  assert.deepEqual(await text(page, "#outcome"), ["Level cleared"]);
  await page.selectOption("#run", { index: 2 });
  await isAt(page, LOSS, 1, 0);
  assert.deepEqual(await text(page, "#notice"), [""]);
  await page.click("[data-level='2']");
  await isAt(page, WIN, 2, 0);
  const news = `There is no level 2 in ${LOSS}, so the run is now ${WIN}.`;
  assert.deepEqual(await text(page, "#notice"), [news]);
}

async function keys(page) {
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
  // After a click on a button, space must play, and not press that button again.
  await page.click("[data-level='1']");
  await page.keyboard.press("Space");
  assert.equal(await isPlaying(page), true);
  await page.clock.runFor(200);
  await page.keyboard.press("Space");
  await page.clock.runFor(5000);
  await isAt(page, WIN, 1, 2);
  for (const key of ["ArrowRight", "ArrowRight", "ArrowLeft", "Shift+ArrowLeft"]) {
    await page.keyboard.press(key);
  }
  await isAt(page, WIN, 1, 3);
  assert.equal(await page.evaluate(() => scrollY), 0);

  await page.$eval("#proof", (section) => section.scrollIntoView());
  for (const key of ["ArrowRight", "Space"]) await page.keyboard.press(key);
  assert.equal(await isPlaying(page), false);
  await isAt(page, WIN, 1, 3);

  await page.click("#play");
  await page.clock.runFor(5000);
  await isAt(page, WIN, 2, 4);
  assert.equal(await isPlaying(page), false);
  // A button that was reached with the keyboard keeps the focus.
  await page.focus("#back");
  for (const key of ["Space", "Space"]) await page.keyboard.press(key);
  await isAt(page, WIN, 2, 2);

  for (const keys of [["Enter"], ["Enter", "ArrowRight"]]) {
    await page.focus("#marked");
    for (const key of ["Tab", "Tab", ...keys, "Space"]) await page.keyboard.press(key);
    assert.equal(await isPlaying(page), true);
    await isAt(page, WIN, 2, keys.length);
    await page.keyboard.press("Space");
    assert.equal(await isPlaying(page), false);
  }
  const ring = await page.$eval("[aria-current=true]:focus-visible", (button) => {
    const { outlineColor, backgroundColor } = getComputedStyle(button);
    return [outlineColor, backgroundColor];
  });
  assert.notEqual(...ring);
  // On the next button it is that button's again.
  for (const key of ["Shift+Tab", "Space"]) await page.keyboard.press(key);
  await isAt(page, WIN, 1, 0);
}

/** The clock stands still, as `keys` leaves it. */
async function rulesDuringPlay(page) {
  const walk = page.locator("#fired a").first();
  await walk.focus();
  const place = await walk.boundingBox();
  await page.keyboard.press("Space");
  await page.mouse.move(place.x + 5, place.y + 5);
  await page.mouse.down();
  await page.clock.runFor(200);
  // That rule does not fire here.
  await isAt(page, WIN, 1, 2);
  assert.deepEqual(await text(page, ":focus, #fired .lit"), ["walk", "back"]);
  assert.deepEqual(await walk.boundingBox(), place);
  await page.mouse.up();
  await page.waitForSelector("#rule-1:target");
  assert.equal(await isPlaying(page), false);
  await page.goBack();
  assert.match(page.url(), /attempt=1&step=2$/);
}

async function watching(page) {
  await page.getByLabel("Watch back fire").click();
  await isAt(page, WIN, 1, 2);
  assert.deepEqual(await text(page, "#found, #fired .watched, .watched h4"), [
    "Watching back: 1 of 2",
    "back",
    "back",
  ]);
  await page.keyboard.press("ArrowRight");
  await isAt(page, LOSS, 1, 2);
  assert.deepEqual(await text(page, "#notice"), [`The run is now ${LOSS}.`]);
  await page.click("#forward");
  await isAt(page, WIN, 1, 2);
  await page.click("#back");
  await isAt(page, LOSS, 1, 2);
  await page.click("#play");
  await isAt(page, WIN, 1, 2);
  await page.clock.runFor(5000);
  await isAt(page, LOSS, 1, 2);
  assert.equal(await isPlaying(page), false);
  await page.clock.resume();
  await page.click("#forget");
  assert.equal(await page.isVisible("#finder"), false);
  await page.keyboard.press("ArrowRight");
  await isAt(page, LOSS, 1, 3);

  await page.click("[data-find=uncovered]");
  await isAt(page, ODD, 1, 2);
  assert.match(await page.textContent("#remark"), /^Uncovered/);
  await page.click("[data-find=unexplained]");
  await isAt(page, ODD, 1, 1);
  assert.match(await page.textContent("#remark"), /^Unexplained/);
  const centre = ["cx", "cy"].map((name) => page.getAttribute("#click", name));
  assert.deepEqual(await Promise.all(centre), ["12.5", "30.5"]);
  assert.equal(await page.isVisible("#click"), true);
}

async function markup(page) {
  await page.click("[data-level='2']");
  await page.click("#forward");
  assert.match(await page.textContent("#sentences"), /<\/script><img src=x>/);
  assert.equal(await page.locator("img[src=x]").count(), 0);
}

async function themes(page) {
  const paper = () => page.$eval("body", (body) => getComputedStyle(body).backgroundColor);
  const light = await paper();
  await page.emulateMedia({ colorScheme: "dark" });
  assert.notEqual(await paper(), light);
  await page.setViewportSize({ width: 360, height: 740 });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
}

await withBrowser(process.argv[2], async (open) => {
  const page = await open();
  for (const test of [buttons, keys, rulesDuringPlay, watching, markup, themes]) await test(page);
});
