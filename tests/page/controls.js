// Usage: controls.js PAGE. Works the replay of the corridor that tests/cli/page.rs sets up.

import assert from "node:assert/strict";
import { withBrowser } from "./browser.js";

async function isAt(page, run, attempt, step) {
  const link = `#run=${encodeURIComponent(run)}&attempt=${attempt}&step=${step}`;
  await page.waitForSelector(`#link[href="${link}"]`, { state: "attached" });
}

function box(path) {
  const { x, y, width, height } = path.getBBox();
  return [x, y, width, height];
}

const text = (page, selector) => page.locator(selector).allTextContents();
const isPlaying = async (page) => (await page.getAttribute("#play", "aria-label")) === "Pause";
const [WIN, LOSS, ODD] = ["win.jsonl", "loss.jsonl", "</script><img src=x>&#.jsonl"];

async function buttons(page) {
  await isAt(page, WIN, 1, 0);
  await page.click("#back");
  await page.click("#forward");
  await isAt(page, WIN, 1, 1);
  assert.deepEqual(await text(page, "#action, #fired a, .lit h4"), ["Right", "walk", "walk"]);
  // The dot left (0, 10) for (1, 10).
  assert.deepEqual(await page.$eval("#outline", box), [0, 10, 2, 1]);
  assert.deepEqual(await page.$eval("#ignored", box), [8, 1, 32, 4]);
  assert.equal(await page.isVisible("#hatched"), true);
  assert.equal(await page.isVisible("#click"), false);
  await page.uncheck("#marked");
  assert.equal(await page.isVisible("#outline"), false);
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
  await page.click("[data-level='2']");
  await isAt(page, WIN, 2, 0);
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
  for (const key of ["Tab", "Space", "Space"]) await page.keyboard.press(key);
  await isAt(page, WIN, 2, 2);
  await page.clock.resume();
}

async function finding(page) {
  await page.getByLabel("Watch back fire").click();
  await isAt(page, WIN, 1, 2);
  assert.deepEqual(await text(page, "#found, .lit h4"), ["back: 1 of 2", "back"]);
  assert.ok((await page.locator("#screen").boundingBox()).y >= 0);
  await page.click("#later");
  await isAt(page, LOSS, 1, 2);
  await page.click("#later");
  await isAt(page, WIN, 1, 2);
  await page.click("#earlier");
  await isAt(page, LOSS, 1, 2);
  await page.click("#forget");
  assert.equal(await page.isVisible("#finder"), false);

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

async function links(page, open) {
  const hash = await page.getAttribute("#link", "href");
  await isAt(await open({ hash }), ODD, 1, 1);
  await isAt(await open({ hash: "#run=gone&step=99" }), WIN, 1, 0);
  for (let twice = 0; twice < 2; twice++) {
    await page.getByTitle("Watch level 2").click();
    await isAt(page, WIN, 2, 0);
    await page.click("#forward");
    await isAt(page, WIN, 2, 1);
  }
  assert.match(await page.textContent("#fired"), /<\/script><img src=x>/);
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

async function copying(page) {
  await page.click("#with-lean .copy");
  await page.waitForSelector("text=Copied");
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  assert.equal(copied, await page.textContent("#with-lean .commands"));
}

await withBrowser(process.argv[2], async (open) => {
  const page = await open({ permissions: ["clipboard-read", "clipboard-write"] });
  for (const test of [buttons, keys, finding, links, copying, themes]) await test(page, open);
});
